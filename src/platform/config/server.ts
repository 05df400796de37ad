import { z } from 'zod';
import { durationSchema } from '../../domain/duration.js';
import { closed } from '../../domain/faults.js';
import { conditionOver } from '../../domain/gate/policy.js';
import { JsonMap } from '../../domain/json-shapes.js';
import { Effect } from '../../domain/tool.js';
import { BROWSER_SIGN_IN, PASTED_KEYS, TypeName, TYPES } from './pasted-keys.js';

const ToolOverride = closed({
  effect: Effect.optional(),
  idempotent: z.boolean().optional(),
  unattended: z.boolean().optional(),
  cost: z.number().min(0).optional(),
  tokens: z.number().min(0).optional(),
});
export type ToolOverride = z.infer<typeof ToolOverride>;

const RateLimit = closed({ calls: z.int().min(1).max(10_000), per: durationSchema('1d') });
export type RateLimit = z.infer<typeof RateLimit>;

const ClientCredentials = closed({
  token_url: z.string(),
  client_id: z.string(),
  client_secret: z.string(),
  client_auth: z.enum(['basic', 'post']).default('basic'),
  scope: z.string().optional(),
  resource: z.string().optional(),
  audience: z.string().optional(),
});
export type ClientCredentials = z.infer<typeof ClientCredentials>;

const OAuth = z
  .looseObject({})
  .refine((given) => !['clientId', 'callbackPort', 'authServerMetadataUrl'].some((key) => key in given), {
    error: BROWSER_SIGN_IN,
  })
  .pipe(ClientCredentials);

const Written = closed({
  type: TypeName.optional(),
  description: z.string().optional(),
  disabled: z.boolean().default(false),
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string().nullable()).default({}),
  cwd: z.string().optional(),
  forwards: z.boolean().optional(),
  url: z.string().optional(),
  headers: z.record(z.string(), z.string()).default({}),
  oauth: OAuth.optional(),
  protocol: z.enum(['auto', '2025-11-25', '2026-07-28']).default('auto'),
  built_in: z.string().optional(),
  settings: JsonMap.optional(),
  credentials: z.array(z.string()).default([]),
  allow: z.array(z.string().min(1)).optional(),
  tenants: z.array(z.string()).optional(),
  capabilities: z.array(z.string().min(1)).default([]),
  task_queue: z
    .string()
    .regex(/^[\w.-]{1,200}$/, { error: 'may hold only letters, digits, ".", "_" and "-"' })
    .optional(),
  rate_limit: RateLimit.optional(),
  fail_when: conditionOver(['result']).optional(),
  tools: z.record(z.string().min(1), ToolOverride).default({}),
  ...PASTED_KEYS,
});

/** Programs that pass calls on, so that a call can outlive them. */
const FORWARDER = /(^|[\s/])(docker|podman|ssh|kubectl|mcp-remote|mcp-proxy|supergateway)($|[\s@])/;

/** With neither `command` nor `url`, it is the built-in server that `built_in`, or else its own name, names. */
export const ServerConfig = Written.transform(({ type, transportType, url, serverUrl, ...rest }) => {
  const named = type ?? transportType;
  const forwards = rest.forwards ?? FORWARDER.test([rest.command, ...rest.args].join(' '));
  return { ...rest, type: named && TYPES[named], url: url ?? serverUrl, forwards };
}).superRefine(({ type, command, url, built_in, settings, oauth, headers }, context) => {
  const refuse = (message: string): void => context.addIssue({ code: 'custom', message });
  if (command !== undefined && url !== undefined) refuse('give "command" or "url", not both');
  if ((command ?? url) !== undefined && (built_in ?? settings) !== undefined)
    refuse('"built_in" and "settings" are for a built-in server, which has no "command" or "url"');
  if (type && (type === 'stdio' ? command : url) === undefined)
    refuse(`a server of this "type" needs a "${type === 'stdio' ? 'command' : 'url'}"`);
  if (oauth && url === undefined) refuse('"oauth" is for a server with a "url"');
  if (oauth && Object.keys(headers).some((name) => name.toLowerCase() === 'authorization'))
    refuse('give "oauth" or an Authorization header, not both');
});
export type ServerConfig = z.infer<typeof ServerConfig>;

const ServerName = z.string().regex(/^[^.\s]+$/, { error: 'a server name holds no dot or space; rename it' });

export const Servers = z.record(ServerName, ServerConfig).default({});
