import { Webhook } from 'standardwebhooks';
import type { DataSource } from 'typeorm';
import { request } from 'undici';
import type { Subscription } from '../plans/deliveries.js';
import type { Config } from '../platform/config/load-config.js';
import type { WebhookConfig } from '../platform/config/webhook.js';
import { VERSION } from '../platform/package-root.js';
import { CAUSES, notificationOf, type Notification } from './notification.js';

/** One subscription for each configured webhook. `publicUrl` is where its links point. */
export function webhookSubscriptions(database: DataSource, config: Config, publicUrl: string): Subscription[] {
  return Object.entries(config.file.tenants).flatMap(([tenant, { webhooks }]) =>
    Object.entries(webhooks).map(([name, webhook]): Subscription => {
      return {
        name: `webhook ${name} of ${tenant}`,
        tenants: [tenant],
        types: webhook.events.flatMap((type) => CAUSES[type]),
        handle: async (event, signal) => {
          const notification = await notificationOf(database.manager, event, { tenant, publicUrl });
          if (notification) await send(webhook, `msg_${event.id}`, notification, signal);
        },
      };
    }),
  );
}

/** Signed as Standard Webhooks says, once for each secret. A redirect is a failure, and is not followed. */
async function send(
  { url, secret }: WebhookConfig,
  id: string,
  notification: Notification,
  signal: AbortSignal,
): Promise<void> {
  const [body, now] = [JSON.stringify(notification), new Date()];
  const headers = {
    'content-type': 'application/json',
    'user-agent': `launchgate/${VERSION}`,
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': secret.map((each) => new Webhook(each).sign(id, now, body)).join(' '),
  };
  const response = await request(url, { method: 'POST', headers, body, signal });
  await response.body.dump();
  if (response.statusCode >= 300) throw new Error(`the receiver answered ${response.statusCode}`);
}
