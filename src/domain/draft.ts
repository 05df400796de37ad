import { z } from 'zod';
import type { Capsule } from './capsule/schema.js';
import { closed } from './faults.js';
import type { Spend } from './gate/budget.js';
import type { Verdict } from './gate/policy.js';
import type { Answer, Inputs, OpenQuestion } from './intake/answers.js';
import type { LookupRecord } from './intake/lookup-sheet.js';
import type { ModuleOutline } from './intake/module-outlines.js';
import type { Estimate } from './manifest/estimate.js';
import type { Action, Manifest, Notice } from './manifest/manifest.js';

export const ToolSuggestion = z
  .object({
    type: z.string(),
    preferred: z.string(),
    alternatives: z.array(z.string()),
    chosen: z.string().nullable(),
    reason: z.string(),
    credentials: z.array(z.string()).describe("Where the chosen server's credentials come from; never their values"),
  })
  .meta({ id: 'ToolSuggestion' });
export type ToolSuggestion = z.infer<typeof ToolSuggestion>;

export const Constraints = closed({
  tools: z
    .array(z.string().min(1).max(200))
    .max(100)
    .optional()
    .describe('Globs: the only tools that the plan may call'),
  max_steps: z.int().min(1).optional(),
  notes: z.string().max(20_000).optional(),
});
export type Constraints = z.infer<typeof Constraints>;

export const Origin = z.object({
  by: z.enum(['request', 'rules', 'model']).describe('Who chose the capsule or the steps'),
  composed: z.boolean().describe('No capsule fitted, and the planner wrote the steps'),
  fallback_reason: z.string().optional().describe('Why the model was not used'),
});
export type Origin = z.infer<typeof Origin>;

export type ModelCall = { purpose: string; tokens: number; duration_ms: number; outcome: string };

/** A choice, with why it was made and what else was there. */
export type Decision = {
  kind: 'planning' | 'routing' | 'policy' | 'budget';
  /** What the choice is about, such as `capsule` or `cms`. */
  subject: string;
  chosen: string | null;
  reason: string;
  alternatives: string[];
};

/** What a revision is made from. The next one starts from this, never from the capsule's file. */
export interface Basis {
  action: Action;
  capsule: Capsule | null;
  capsule_text: string | null;
  inputs: Inputs;
  /** By name, what the lookups found. */
  lookups?: Record<string, LookupRecord>;
  /** The task queue of the data folder where built-in servers keep this plan's state. */
  host_queue?: string;
  /** Answers given before a capsule was chosen, encrypted: any of them may turn out to be a secret. */
  held?: { reference: string | null; accept_defaults: boolean };
  /** Lists of globs. A tool must match each list. */
  tool_limits: string[][];
  max_steps?: number;
  notes?: string;
}

/** What people see of a revision, short of its manifest. */
export interface Outline {
  objective: string;
  origin?: Origin;
  answers: Record<string, Answer>;
  questions: OpenQuestion[];
  answered_questions?: OpenQuestion[];
  modules: ModuleOutline[];
  tool_suggestions: ToolSuggestion[];
  risks: string[];
  problems: Notice[];
  warnings: Notice[];
  decisions: Decision[];
  /** Set once no question is open. */
  review?: {
    digest: string;
    policy_hash: string;
    verdict: Verdict;
    estimate: Estimate;
    /** The part of the estimate that the budget can refuse. */
    spend: Spend;
    steps: { id: string; module: string; title: string; tool: string; status: 'pending' | 'skipped' }[];
  };
}

/** A revision that is not stored yet. */
export interface Draft {
  basis: Basis;
  outline: Outline;
  manifest: Manifest | null;
  /** What drafting it cost. */
  model_calls?: ModelCall[];
}
