import { z } from 'zod';
import type { BuiltInContext } from '../built-in-server.js';
import { DECLARED, declaredTools } from '../declared-tool.js';

/** Refused at any address: starting one by hand would act on a plan or a schedule outside the gate. */
export const OWN_WORKFLOWS = ['plan_lookup', 'project_launch', 'schedule_firing'];

export type OwnTemporal = NonNullable<BuiltInContext['temporal']>;
export type Place = Omit<OwnTemporal, 'taskQueue'>;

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

/** Where the settings lead. What they leave out is as the service's own, whose credentials go to no other address. */
export function placeOf(
  { address, namespace, api_key: apiKey, tls }: TemporalSettings,
  own: OwnTemporal | undefined,
): Place {
  const usual: Place | undefined = address === undefined ? own : { address, namespace: 'default', access: {} };
  if (!usual) throw new Error('This process has no Temporal of its own. Set "address" in the settings.');
  const access = {
    ...usual.access,
    apiKey: apiKey ?? usual.access.apiKey,
    tls: tls === undefined ? usual.access.tls || apiKey !== undefined : tlsOf(tls),
  };
  return { address: usual.address, namespace: namespace ?? usual.namespace, access };
}

function tlsOf(tls: NonNullable<TemporalSettings['tls']>): Place['access']['tls'] {
  if (typeof tls === 'boolean') return tls;
  const { ca, cert, key, server_name } = tls;
  return {
    serverRootCACertificate: ca ? Buffer.from(ca) : undefined,
    clientCertPair: cert && key ? { crt: Buffer.from(cert), key: Buffer.from(key) } : undefined,
    serverNameOverride: server_name,
  };
}
