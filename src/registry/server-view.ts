import { z } from 'zod';
import type { Tool } from '../domain/tool.js';
import type { ServerDefinition } from './define-servers.js';
import { Health } from './health.js';
import type { Report } from './server-reports.js';

export const ServerView = z
  .object({
    name: z.string(),
    description: z.string().nullable(),
    status: z.enum(['available', 'not_configured', 'missing_credentials', 'unavailable']),
    reason: z.string().nullable().describe('Why it cannot be used, or why its tool list may be out of date'),
    stale: z.boolean().describe('The workers of its task queue have stopped reporting'),
    tools: z.number(),
    ...Health.shape,
    task_queue: z.string().nullable(),
    rate_limit: z.object({ calls: z.number(), per: z.string() }).nullable(),
    capabilities: z.array(z.string()),
  })
  .meta({ id: 'Server' });
export type ServerView = z.infer<typeof ServerView>;

export function serverView({ name, settings, taskQueue }: ServerDefinition, report: Required<Report>): ServerView {
  const { offer, health } = report;
  const isAvailable = offer.status === 'available';
  return {
    name,
    description: settings.description ?? null,
    status: offer.status,
    reason: isAvailable ? (offer.stale ?? null) : offer.reason,
    stale: isAvailable && offer.stale !== undefined,
    tools: toolsIn(report).length,
    ...health,
    task_queue: taskQueue ?? null,
    rate_limit: settings.rate_limit ?? null,
    capabilities: settings.capabilities,
  };
}

export function toolsIn({ offer }: Report): Tool[] {
  return offer.status === 'available' ? [...offer.tools.values()] : [];
}
