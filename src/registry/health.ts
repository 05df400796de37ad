import { z } from 'zod';

export const TransportKind = z.enum(['stdio', 'http', 'sse', 'websocket', 'built_in']);
export type TransportKind = z.infer<typeof TransportKind>;

/** What the process that connects to a server knows of it. */
export const Health = z.object({
  transport: TransportKind,
  protocol_version: z.string().nullable(),
  latency_ms: z.number().nullable().describe('How long it last took to list its tools'),
  last_seen_at: z.string().nullable().describe('When it last answered'),
  last_error: z.object({ at: z.string(), message: z.string() }).nullable().describe('Kept after it has recovered'),
  variables: z
    .array(z.object({ name: z.string(), set: z.boolean(), required: z.boolean() }))
    .describe('The variables and files that its settings read; never their values'),
});
export type Health = z.infer<typeof Health>;
