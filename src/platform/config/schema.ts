import { z } from 'zod';
import { Risk } from '../../domain/capsule/schema.js';
import { durationSchema } from '../../domain/duration.js';
import { closed } from '../../domain/faults.js';
import { Budget } from '../../domain/gate/budget.js';
import { conditionOver, Policy } from '../../domain/gate/policy.js';
import { JsonMap } from '../../domain/json.js';
import { Effect } from '../../domain/tool.js';
import { LlmConfig } from './llm.js';
import { Issuers } from './oidc.js';
import { WebAddress } from './web-address.js';
import { WebhookConfig } from './webhook.js';

const ToolOverride = closed({
  effect: Effect.optional(),
  idempotent: z.boolean().optional(),
  unattended: z.boolean().optional(),
  cost: z.number().min(0).optional(),
  tokens: z.number().min(0).optional(),
});
export type ToolOverride = z.infer<typeof ToolOverride>;

/** With neither `command` nor `url`, it is the built-in server that `built_in`, or else its own name, names. */
export const ServerConfig = closed(
  {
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
    fail_when: conditionOver(['result']).optional(),
    tools: z.record(z.string().min(1), ToolOverride).default({}),
  },
  ['rate_limit'],
)
  .refine(({ command, url }) => command === undefined || url === undefined, {
    error: 'give "command" or "url", not both',
  })
  .refine(
    ({ command, url, built_in, settings }) => (command ?? url) === undefined || (built_in ?? settings) === undefined,
    {
      error: '"built_in" and "settings" are for a built-in server, which has no "command" or "url"',
    },
  );
export type ServerConfig = z.infer<typeof ServerConfig>;

const Guidance = { defaults: JsonMap.default({}), guidelines: z.string().optional() };

export const TenantConfig = closed({
  ...Guidance,
  personas: z.record(z.string(), closed(Guidance)).default({}),
  vars: JsonMap.default({}),
  risks: z.array(Risk.extend({ when: conditionOver(['capsule', 'answers', 'vars', 'plan']).optional() })).default([]),
  budget: Budget.default({}),
  policy: Policy.prefault({}),
  rate_limit: closed({ requests: z.int().min(1), per: durationSchema('1h') }).default({ requests: 5000, per: '10s' }),
  webhooks: z.record(z.string(), WebhookConfig).default({}),
});
export type TenantConfig = z.infer<typeof TenantConfig>;

const ServerName = z.string().regex(/^[^.\s]+$/, { error: 'a server name holds no dot or space; rename it' });

export const ConfigFile = closed({
  capsules: z.array(z.string()).default([]),
  mcpServers: z.record(ServerName, ServerConfig).default({}),
  tenants: z.record(z.string(), TenantConfig).default({}),
  repositories: z.array(z.string().min(1)).default([]),
  llm: LlmConfig.optional(),
  oidc: Issuers.default([]),
  public_url: WebAddress.transform((url) => url.replace(/\/+$/, '')).optional(),
  runs: closed({
    parallel_steps: z.int().min(1).max(1000).default(16),
    connect_within: durationSchema('7d').default('2m'),
    attention_within: durationSchema('365d').default('14d'),
  }).prefault({}),
});
export type ConfigFile = z.infer<typeof ConfigFile>;
