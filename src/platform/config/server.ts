import { z } from 'zod';
import { durationSchema } from '../../domain/duration.js';
import { closed } from '../../domain/faults.js';
import { conditionOver } from '../../domain/gate/policy.js';
import { JsonMap } from '../../domain/json.js';
import { Effect } from '../../domain/tool.js';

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

/** With neither `command` nor `url`, it is the built-in server that `built_in`, or else its own name, names. */
export const ServerConfig = closed({
  type: z.enum(['stdio', 'http', 'streamable-http', 'streamableHttp']).optional(),
  description: z.string().optional(),
  disabled: z.boolean().default(false),
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).default({}),
  cwd: z.string().optional(),
  url: z.string().optional(),
  headers: z.record(z.string(), z.string()).default({}),
  built_in: z.string().optional(),
  settings: JsonMap.optional(),
  allow: z.array(z.string().min(1)).optional(),
  tenants: z.array(z.string()).optional(),
  task_queue: z
    .string()
    .regex(/^[\w.-]{1,200}$/, { error: 'may hold only letters, digits, ".", "_" and "-"' })
    .optional(),
  rate_limit: RateLimit.optional(),
  fail_when: conditionOver(['result']).optional(),
  tools: z.record(z.string().min(1), ToolOverride).default({}),
})
  .refine(({ command, url }) => command === undefined || url === undefined, {
    error: 'give "command" or "url", not both',
  })
  .refine(
    ({ command, url, built_in, settings }) => (command ?? url) === undefined || (built_in ?? settings) === undefined,
    { error: '"built_in" and "settings" are for a built-in server, which has no "command" or "url"' },
  );
export type ServerConfig = z.infer<typeof ServerConfig>;

const ServerName = z.string().regex(/^[^.\s]+$/, { error: 'a server name holds no dot or space; rename it' });

export const Servers = z.record(ServerName, ServerConfig).default({});
