import { z } from 'zod';
import type { BuiltInContext } from '../built-in-server.js';
import { DECLARED, declaredTools } from '../declared-tool.js';

/** Refused at any address: starting one by hand would act on a plan or a schedule outside the gate. */
export const OWN_WORKFLOWS = ['plan_lookup', 'project_launch', 'schedule_firing'];

export type OwnTemporal = NonNullable<BuiltInContext['temporal']>;

const Name = z
  .string()
  .trim()
  .min(1)
  .refine((name) => !name.startsWith('temporal-sys-'), "is Temporal's own");
const Pem = z.string().includes('-----BEGIN', 'give the PEM text itself, or ${file:path}');

const Declaration = z
  .strictObject({
    ...DECLARED,
    workflow: Name.refine((type) => !OWN_WORKFLOWS.includes(type), "is Launchgate's own, and no tool may start it"),
    task_queue: Name,
    args: z.array(z.string()).optional(),
  })
  .superRefine(({ args, schema }, context) => {
    if (args && String(args.toSorted()) !== String(Object.keys(schema.properties).sort()))
      context.addIssue({ code: 'custom', path: ['args'], message: "must list each of the schema's properties once" });
  });
export type Declaration = z.infer<typeof Declaration>;

const Tls = z
  .strictObject({ ca: Pem, cert: Pem, key: Pem, server_name: z.string() })
  .partial()
  .refine(({ cert, key }) => !cert === !key, 'give "cert" and "key" together');

export const TemporalSettings = z.strictObject({
  address: z
    .string()
    .trim()
    .regex(/^[^\s/]+$/, 'give a host and a port, such as temporal.internal:7233')
    .optional(),
  namespace: z.string().trim().min(1).optional(),
  api_key: z.string().trim().min(1).optional(),
  tls: z.union([z.boolean(), Tls]).optional(),
  tools: declaredTools(Declaration),
});
export type TemporalSettings = z.infer<typeof TemporalSettings>;

/** Where the settings lead. What they leave out is as the service's own. */
export function placeOf(
  { address, namespace }: TemporalSettings,
  own: OwnTemporal | undefined,
): Omit<OwnTemporal, 'taskQueue'> {
  if (address !== undefined) return { address, namespace: namespace ?? 'default' };
  if (!own) throw new Error('This process has no Temporal of its own. Set "address" in the settings.');
  return { address: own.address, namespace: namespace ?? own.namespace };
}
