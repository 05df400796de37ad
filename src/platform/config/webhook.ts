import { z } from 'zod';
import { closed } from '../../domain/faults.js';
import { WebAddress } from './web-address.js';

const NOTIFICATION_TYPES = ['plan.awaiting_approval', 'plan.needs_attention', 'step.waiting', 'plan.ended'] as const;
export type NotificationType = (typeof NOTIFICATION_TYPES)[number];

const HOW = 'must be "whsec_" and 24 or more random bytes in base64, such as whsec_$(openssl rand -base64 32)';
const Secret = z.string().regex(/^whsec_([A-Za-z0-9+/]{4}){8,}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/, HOW);

export const WebhookConfig = closed({
  url: WebAddress,
  secret: z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(Secret).min(1)),
  events: z
    .array(z.enum(NOTIFICATION_TYPES))
    .min(1)
    .default([...NOTIFICATION_TYPES]),
});
export type WebhookConfig = z.infer<typeof WebhookConfig>;
