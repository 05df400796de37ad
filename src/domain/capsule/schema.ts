import { z } from 'zod';
import { durationMs, durationSchema, formatDuration } from '../duration.js';
import type { SkeletonFile } from '../expressions/skeleton.js';
import { closed } from '../faults.js';
import { JsonMap, JsonValue } from '../json-shapes.js';
import { LIMITS } from '../limits.js';

export const Id = z
  .string()
  .max(100, { abort: true })
  .regex(/^[a-z][a-z0-9_]*$/, {
    error: ({ input }) => {
      const mended = String(input)
        .replace(/([a-z])([A-Z])/g, '$1_$2')
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, '_')
        .replace(/^[^a-z]+|_$/g, '');
      const cure = mended ? `; write "${mended}"` : '';
      return `${JSON.stringify(input)} is not an id: lower-case letters, digits and _, starting with a letter${cure}`;
    },
  });

/** A bare CEL expression. YAML makes `when: false` a boolean, which means the same. */
export const Condition = z
  .union([z.string(), z.boolean()], { error: 'must be an expression, as text' })
  .transform(String);

const ToolName = z.string().regex(/^[^.\s]+\.\S+$/, { error: 'write a tool as <server>.<tool>' });
const Scalar = z.union([z.string(), z.number(), z.boolean()]);

export const QUESTION_TYPES = [
  'text',
  'long_text',
  'email',
  'url',
  'number',
  'boolean',
  'date',
  'select',
  'multi_select',
  'list',
  'rating',
  'secret',
] as const;

export const Options = z.array(
  z.union([Scalar, closed({ value: Scalar, label: z.string().optional() })], {
    error: 'write an option as a value, or as { value, label }',
  }),
);

const Question = closed({
  id: Id,
  prompt: z.string().optional(),
  title: z.string().optional(),
  type: z.enum(QUESTION_TYPES).default('text'),
  options: z.union([Options, z.string()], { error: 'write a list of options, or an expression' }).optional(),
  default: JsonValue.optional(),
  required: z.boolean().default(true),
  when: Condition.optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  pattern: z.string().optional(),
  unique: z.boolean().optional(),
  help: z.string().optional(),
  remember: z.union([z.boolean(), z.literal('session')], { error: 'write true, false or session' }).optional(),
  ask: z.boolean().optional(),
  generate: z.boolean().optional(),
  extract: closed({
    cues: z.array(z.string().min(1)).optional(),
    quoted: z.boolean().optional(),
    whole: z.boolean().optional(),
    after: z.string().optional(),
    pattern: z.string().optional(),
    name_after: z.array(z.string().min(1)).max(20).optional(),
  }).optional(),
});

const Call = { tool: ToolName, with: JsonMap.default({}) };

const Lookup = closed({
  ...Call,
  value: z.string().default('result'),
  when: Condition.optional(),
  fail_when: Condition.optional(),
  otherwise: JsonValue.optional(),
  timeout: durationSchema('2m').default('20s'),
});
const Lookups = z.record(Id, Lookup);

export const ON_FAILURE = ['pause', 'fail', 'continue', 'undo'] as const;

/** Each poll is a call on the plan's record, so their number has a bound. */
const MOST_POLLS = 10_000;

const Until = closed({
  when: Condition,
  every: durationSchema('7d').default('10s'),
  within: durationSchema('365d').default('10m'),
}).superRefine(({ every, within }, context) => {
  const shortest = Math.ceil(durationMs(within) / MOST_POLLS);
  if (!(durationMs(every) < shortest)) return;
  const cure = formatDuration(Math.ceil(shortest / 1000) * 1000);
  const message = `that is more than ${MOST_POLLS} calls within ${within}; write ${cure} or more`;
  context.addIssue({ code: 'custom', path: ['every'], message });
});

const Step = closed({
  id: Id,
  title: z.string().optional(),
  ...Call,
  tool: ToolName.optional(),
  confirm: closed({ prompt: z.string().trim().min(1), show: JsonValue.optional() }).optional(),
  until: Until.optional(),
  respond: JsonMap.optional(),
  needs: z.array(z.string()).optional(),
  when: Condition.optional(),
  for_each: z.union([z.string(), z.array(JsonValue)], { error: 'write an expression that gives a list' }).optional(),
  timeout: durationSchema('7d').default('5m'),
  fail_when: Condition.optional(),
  retry: closed({ attempts: z.int().min(1).max(100), backoff: durationSchema('7d').default('1s') }).optional(),
  on_failure: z.enum(ON_FAILURE).default('pause'),
  reconcile: closed({ ...Call, done_when: Condition, result: JsonValue.optional() }).optional(),
  undo: closed(Call).optional(),
  on_change: z.literal('keep').optional(),
  sensitive: z.array(z.string().min(1)).optional(),
});

const Steps = z.array(Step).max(LIMITS.steps, { error: `a plan may have at most ${LIMITS.steps} steps` });

const Module = closed({
  id: Id,
  title: z.string().optional(),
  description: z.string().optional(),
  depends_on: z.array(z.string()).default([]),
  optional: z.boolean().default(false),
  selected: z.boolean().default(true),
  when: Condition.optional(),
  not_before: z.string().optional(),
  questions: z.array(Question).default([]),
  lookups: Lookups.optional(),
  steps: Steps.optional(),
  provisioning_capsule: z.string().optional(),
  outputs: JsonMap.default({}),
});

const ToolPreference = closed({
  preferred: z.string(),
  alternatives: z.array(z.string()).default([]),
  /** `preferred` is an extra: where the tenant has no such server, the first alternative is preferred. */
  if_configured: z.boolean().optional(),
  strategy: z.enum(['preference', 'round_robin']).optional(),
  capabilities: z.array(z.string().min(1)).optional(),
});

export const Risk = closed({ when: Condition.optional(), text: z.string() });

/** A capsule as it is written. */
export const CapsuleFile = closed({
  id: Id.optional(),
  title: z.string().optional(),
  description: z.string().default(''),
  objective: z.string().optional(),
  keywords: z.array(z.coerce.string()).default([]),
  not_for: z.array(z.coerce.string()).optional(),
  examples: z.array(z.string()).default([]),
  patterns: z.array(z.string().min(1)).max(20).optional(),
  follows: Id.optional(),
  internal: z.boolean().default(false),
  access: closed({ request: z.array(z.string()).optional(), read: z.array(z.string()).optional() }).optional(),
  intake_schema: z.array(Question).default([]),
  vars: JsonMap.default({}),
  risks: z.array(Risk).default([]),
  tool_preferences: z.record(Id, ToolPreference).default({}),
  lookups: Lookups.optional(),
  module_dependencies: z.record(z.string(), z.array(z.string())).default({}),
  modules: z.array(Module).min(1).max(500).optional(),
  steps: Steps.optional(),
  not_before: z.string().optional(),
  outputs: JsonMap.default({}),
});

export type CapsuleFile = z.infer<typeof CapsuleFile>;
export type Question = z.infer<typeof Question>;
export type QuestionType = Question['type'];
export type Step = z.infer<typeof Step>;
export type Lookup = z.infer<typeof Lookup>;
export type Risk = z.infer<typeof Risk>;
export type ModuleFile = z.infer<typeof Module>;

export type Module = Omit<ModuleFile, 'title' | 'steps' | 'provisioning_capsule'> & {
  title: string;
  steps: Step[];
  /** The folders that its steps name in `files()`, as they were when the capsule was loaded. */
  skeletons?: Record<string, SkeletonFile[]>;
};

/** A capsule with its shorthand written out and its provisioning capsules taken in: all that a plan needs. */
export type Capsule = Omit<
  CapsuleFile,
  'id' | 'title' | 'modules' | 'steps' | 'lookups' | 'not_before' | 'module_dependencies'
> & {
  id: string;
  title: string;
  modules: Module[];
};

export const INLINE = 'inline';
