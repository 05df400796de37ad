import { z } from 'zod';
import { defineTool, type Tool } from '../../define-tool.js';
import type { LanguageModel } from '../language-model.js';

const MOST_TOKENS = 12_000;

const FieldName = z.string().regex(/^[a-z][a-z0-9_]{0,39}$/);
const Meaning = z.string().min(1).max(500);
const Fields = z.record(
  FieldName,
  z.union([Meaning, z.array(z.union([Meaning, z.record(FieldName, Meaning)])).length(1)]),
);
type Field = z.infer<typeof Fields>[string] | Record<string, string>;

/** The model's name is in the description, so that an approval does not carry over to another model. */
export function ask(modelName: string): Tool<LanguageModel> {
  return defineTool({
    name: 'ask',
    title: 'Ask the model',
    description: `Has the language model ${modelName} follow instructions on some material, and gives its reply.`,
    effect: 'read',
    openWorld: true,
    tokens: MOST_TOKENS,
    input: z.strictObject({
      instructions: z.string().min(1).max(20_000).describe('Keep what requesters and sources wrote out of them.'),
      material: z.unknown().optional(),
      reply: Fields.default({ text: 'The reply' }).describe(
        'Each field of the reply, with what it means. A list of one meaning, or of one set of fields, asks for a list.',
      ),
    }),
    output: z.object({ reply: z.record(z.string(), z.unknown()), tokens: z.number() }),
    async run({ instructions, material = null, reply }, model: LanguageModel, call) {
      const limits = { mostTokens: call.tokenLimit ?? MOST_TOKENS, signal: call.signal };
      const answer = await model.answer({ instructions, material, reply: objectOf(reply), ...limits });
      call.tokensUsed = answer.tokens;
      if ('failure' in answer) throw new Error(`The model failed: ${answer.failure}`);
      return answer;
    },
  });
}

function objectOf(fields: Record<string, Field>): z.ZodType<Record<string, unknown>> {
  return z.object(Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, shapeOf(field)])));
}

function shapeOf(field: Field): z.ZodType {
  if (typeof field === 'string') return z.string().describe(field);
  return Array.isArray(field) ? z.array(shapeOf(field[0] ?? '')) : objectOf(field);
}
