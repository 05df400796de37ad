import { z } from 'zod';
import { Document } from '../documents/fields.js';

export const Documents = z.array(Document).min(1).max(50);

export const Passage = z.strictObject({ source: z.string(), text: z.string() });
export type Passage = z.infer<typeof Passage>;

/** A question, with the passages that bear on it, best first. */
export const Topic = z.strictObject({ question: z.string(), passages: z.array(Passage) });
export type Topic = z.infer<typeof Topic>;

export const Claim = z.strictObject({ claim: z.string(), quotation: z.string() });
export type Claim = z.infer<typeof Claim>;

export const Research = z.strictObject({
  documents: Documents,
  topics: z.array(Topic).min(1).max(20),
  claims: z
    .array(z.array(Claim).nullable())
    .default([])
    .describe("For each topic in turn, its researcher's claims; null if it had no researcher."),
});
export type Research = z.output<typeof Research>;

export const Finding = z.object({
  id: z.string(),
  question: z.string(),
  evidence: z.array(Claim.extend({ id: z.string(), source: z.string() })),
});
export type Finding = z.infer<typeof Finding>;
