import { z } from 'zod';
import { Risk } from '../../domain/capsule/schema.js';
import { durationSchema } from '../../domain/duration.js';
import { closed } from '../../domain/faults.js';
import { Budget } from '../../domain/gate/budget.js';
import { conditionOver, Policy } from '../../domain/gate/policy.js';
import { JsonMap } from '../../domain/json-shapes.js';
import { SCHEDULE_DEFINITION, ScheduleName } from '../../domain/schedule.js';
import { KafkaConfig } from './kafka.js';
import { LlmConfig } from './llm.js';
import { Issuers } from './oidc.js';
import { refusedKey } from './pasted-keys.js';
import { RetentionConfig } from './retention.js';
import { Servers } from './server.js';
import { TenantLimits } from './tenant-limits.js';
import { WebAddress } from './web-address.js';
import { WebhookConfig } from './webhook.js';

const Guidance = { defaults: JsonMap.default({}), guidelines: z.string().optional() };

export const TenantConfig = closed({
  ...Guidance,
  personas: z.record(z.string(), closed(Guidance)).default({}),
  vars: JsonMap.default({}),
  risks: z.array(Risk.extend({ when: conditionOver(['capsule', 'answers', 'vars', 'plan']).optional() })).default([]),
  repositories: z.array(z.string().min(1)).optional(),
  budget: Budget.default({}),
  policy: Policy.prefault({}),
  rate_limit: closed({ requests: z.int().min(1), per: durationSchema('1h') }).default({ requests: 5000, per: '10s' }),
  limits: TenantLimits.prefault({}),
  retention: RetentionConfig.optional(),
  schedules: z.record(ScheduleName, closed(SCHEDULE_DEFINITION)).default({}),
  webhooks: z.record(z.string(), WebhookConfig).default({}),
});
export type TenantConfig = z.infer<typeof TenantConfig>;

export const ConfigFile = closed({
  capsules: z.array(z.string()).default([]),
  mcpServers: Servers,
  servers: refusedKey('rename it to "mcpServers"; its entries can stay as they are'),
  inputs: refusedKey('remove it: ${input:api-key} reads the variable API_KEY'),
  tenants: z.record(z.string(), TenantConfig).default({}),
  repositories: z.array(z.string().min(1)).default([]),
  llm: LlmConfig.optional(),
  kafka: KafkaConfig.optional(),
  oidc: Issuers.default([]),
  public_url: WebAddress.transform((url) => url.replace(/\/+$/, '')).optional(),
  database: closed({ prepared_statements: z.boolean().default(true) }).prefault({}),
  runs: closed({
    parallel_steps: z.int().min(1).max(1000).default(16),
    connect_within: durationSchema('7d').default('2m'),
    attention_within: durationSchema('365d').default('14d'),
  }).prefault({}),
});
export type ConfigFile = z.infer<typeof ConfigFile>;
