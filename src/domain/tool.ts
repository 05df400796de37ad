import { z } from 'zod';
import { JsonMap } from './json-shapes.js';

export const Effect = z.enum(['read', 'write', 'destructive']);
export type Effect = z.infer<typeof Effect>;

/** A tool as its server lists it, with the operator's overrides applied. */
export const Tool = z
  .object({
    name: z.string().describe('<server>.<tool>'),
    server: z.string(),
    description: z.string(),
    effect: Effect,
    effect_declared: z.boolean().describe('False where `destructive` is only what the protocol assumes'),
    repeatable: z.boolean().describe('Safe to call again after a lost answer'),
    unattended: z.boolean(),
    built_in: z.literal(true).optional().describe('Its server ships with Launchgate'),
    cost: z.number(),
    tokens: z.number(),
    fail_when: z.string().optional(),
    task_queue: z.string().optional().describe('Only the workers of this queue call it'),
    input_schema: JsonMap,
    output_schema: JsonMap.optional(),
    hash: z.string(),
  })
  .meta({ id: 'Tool' });
export type Tool = z.infer<typeof Tool>;

export interface Unusable {
  status: 'not_configured' | 'missing_credentials' | 'unavailable';
  reason: string;
}

/** What one tenant can use of one server. `stale` says why the list may be out of date. */
export type ServerOffer = { status: 'available'; tools: ReadonlyMap<string, Tool>; stale?: string } | Unusable;

/** By server. */
export type Toolbox = ReadonlyMap<string, ServerOffer>;
