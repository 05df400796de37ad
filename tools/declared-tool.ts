import { fromJsonSchema } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { ToolCall } from './tool-call.js';

export type Arguments = Record<string, unknown>;

const ArgumentSchema = z.looseObject({
  type: z.literal('object').default('object'),
  properties: z.record(z.string(), z.union([z.looseObject({}), z.boolean()])).default({}),
  required: z.array(z.string()).default([]),
  // What the operator did not name is not passed on.
  additionalProperties: z.union([z.looseObject({}), z.boolean()]).default(false),
});
export type ArgumentSchema = z.infer<typeof ArgumentSchema>;

/** The keys of any tool that an operator declares in a server's settings. */
export const DECLARED = {
  title: z.string().optional(),
  description: z.string().optional(),
  effect: z.enum(['read', 'write', 'destructive']).optional(),
  schema: ArgumentSchema.prefault({}).superRefine((schema, context) => {
    try {
      fromJsonSchema(schema);
    } catch (error) {
      context.addIssue({ code: 'custom', message: `is not a valid JSON Schema: ${(error as Error).message}` });
    }
  }),
};

export function declaredTools<Declaration>(
  declaration: z.ZodType<Declaration>,
): z.ZodType<Record<string, Declaration>> {
  const name = z.string().regex(/^[A-Za-z][\w-]{0,63}$/, 'name a tool with letters, digits, "_" and "-"');
  return z.record(name, declaration).refine((tools) => Object.keys(tools).length > 0, 'declare at least one tool');
}

/** With the arguments that a declaration's placeholders name. Each is required, unless the operator gave it a default. */
export function requiring(schema: ArgumentSchema, implied: ArgumentSchema['properties']): ArgumentSchema {
  const defaults = withDefaults(schema, {});
  const needed = Object.keys(implied).filter((name) => !Object.hasOwn(defaults, name));
  const required = [...new Set([...needed, ...schema.required])];
  return { ...schema, properties: { ...implied, ...schema.properties }, required };
}

/** An input for `defineTool` that is listed and checked as the operator's JSON Schema. */
export function inputOf(schema: ArgumentSchema): z.ZodObject {
  const { validate } = fromJsonSchema(schema)['~standard'];
  return z
    .looseObject({})
    .superRefine(async (input, context) => {
      for (const { message } of (await validate(input)).issues ?? []) context.addIssue({ code: 'custom', message });
    })
    .meta(schema);
}

/** JSON Schema only documents a default, and an operator who writes one expects it to be sent. */
export function withDefaults({ properties }: ArgumentSchema, given: Arguments): Arguments {
  const defaults = Object.entries(properties).flatMap(([name, property]) =>
    typeof property === 'object' && 'default' in property ? [[name, property.default] as const] : [],
  );
  return { ...Object.fromEntries(defaults), ...given };
}

/** For a tool that is safe to repeat only because of its key. */
export function keyOf({ idempotencyKey }: Pick<ToolCall, 'idempotencyKey'>): string {
  if (idempotencyKey) return idempotencyKey;
  throw new Error('The call has no key. Send "launchgate/idempotency_key" in its _meta.');
}
