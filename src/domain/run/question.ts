import { z } from 'zod';
import { reveal } from '../expressions/late-values.js';
import { JsonMap, JsonValue } from '../json-shapes.js';
import { textOf, type JsonObject } from '../json.js';
import { MASK, type Mask } from './mask.js';

/** What a step asks of a person. It holds no secret. */
export const StepQuestion = z.object({
  kind: z.enum(['confirm', 'input']).describe("A `confirm` step, or a server's request for input"),
  prompt: z.string(),
  show: JsonValue.optional().describe('For a confirm: what is to be agreed to'),
  schema: JsonMap.optional().describe('For input: the JSON Schema of the `output` that answers it'),
});
export type StepQuestion = z.infer<typeof StepQuestion>;

/** What a server that asked for input is told. */
export type InputReply = { action: 'accept'; content: JsonObject } | { action: 'decline' | 'cancel' };

export const NO_ANSWER: InputReply = { action: 'cancel' };

/** The question of a confirm step, from its settled arguments. */
export function confirmation(args: JsonObject, mask: Mask): StepQuestion {
  const { prompt = '', show } = reveal(args, () => MASK) as JsonObject;
  return { kind: 'confirm', prompt: mask.text(textOf(prompt)), ...(show !== undefined && { show: mask.value(show) }) };
}
