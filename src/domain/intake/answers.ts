import { z } from 'zod';
import { QUESTION_TYPES } from '../capsule/schema.js';
import { JsonValue } from '../json-shapes.js';

/** Strongest first. */
export const ANSWER_SOURCES = ['user', 'prompt', 'session', 'tenant', 'memory', 'default'] as const;
export type AnswerSource = (typeof ANSWER_SOURCES)[number];

export const Answer = z.object({ value: JsonValue, source: z.enum(ANSWER_SOURCES) }).meta({ id: 'Answer' });
export type Answer = z.infer<typeof Answer>;

export const OpenQuestion = z
  .object({
    module: z.string().nullable().describe('Null for a question of the whole capsule'),
    question_id: z.string(),
    prompt: z.string(),
    type: z.enum(QUESTION_TYPES),
    required: z.boolean(),
    default: JsonValue,
    quick_replies: z.array(z.string()),
    options: z.array(z.object({ value: JsonValue, label: z.string() })).optional(),
    min: z.number().optional(),
    max: z.number().optional(),
    pattern: z.string().optional(),
    help: z.string().optional(),
  })
  .meta({ id: 'Question' });
export type OpenQuestion = z.infer<typeof OpenQuestion>;

/** All that people have said about a plan. With its capsule, this decides the rest. */
export interface Inputs {
  /** Hidden answers too, so that they come back when their question does. A secret is only its reference. */
  answers: Record<string, Answer>;
  /** Set in manual mode. */
  modules?: string[];
  /** A kind of tool, and the server that a person chose for it. */
  tools: Record<string, string>;
  /** For each confirmed module, the digest of the answers that were confirmed. */
  confirmed: Record<string, string>;
}

export const NO_INPUTS: Inputs = { answers: {}, tools: {}, confirmed: {} };
