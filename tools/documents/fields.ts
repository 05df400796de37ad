import { z } from 'zod';

export const fileName = z
  .string()
  .regex(/^\w[\w.-]{0,99}$/, 'use up to 100 letters, digits, "-", "_" and "."')
  .describe("The file's name, with no extension.");

export const webLink = z.url({ protocol: /^https?$/, error: 'must start with http:// or https://' }).max(4000);
export const shortText = z.string().min(1).max(500);
export const longText = z.string().max(20_000);

export const Written = z.object({ files: z.array(z.string()).describe("Their names among the plan's artifacts.") });

export const Document = z.strictObject({
  source: z.string().describe('Its path or its address.'),
  title: z.string().optional(),
  sha256: z.string().optional().describe('Of its bytes, as they were read.'),
  text: z.string(),
});
export type Document = z.infer<typeof Document>;

export const Unread = z.strictObject({ source: z.string(), reason: z.string() });
export type Unread = z.infer<typeof Unread>;
