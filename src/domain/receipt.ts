import { z } from 'zod';
import { breakIn, PlanEvent } from './chain.js';
import { digestOf } from './digest.js';
import { Manifest } from './manifest/manifest.js';

export const RECEIPT_ALGORITHM = 'EdDSA';

export const ReceiptClaims = z.object({ plan_id: z.string(), digest: z.string(), head: z.string() });
export type ReceiptClaims = z.infer<typeof ReceiptClaims>;

export const Receipt = z
  .object({
    manifest: Manifest,
    events: z.array(PlanEvent).describe("From the plan's first event to the run's `run.finished`"),
    signature: z.string().describe('A compact JWS over `{plan_id, digest, head}`; `head` is the last hash'),
  })
  .meta({ id: 'Receipt' });
export type Receipt = z.infer<typeof Receipt>;

/** The first thing in which a receipt differs from what was signed. */
export function faultInReceipt(
  manifest: unknown,
  events: readonly PlanEvent[],
  { plan_id, digest, head }: ReceiptClaims,
): string | undefined {
  const broken = breakIn(events);
  if (broken) return broken;
  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last) return 'the events are cut off: there are none';
  if (first.plan_id !== plan_id) return `the events are of plan ${first.plan_id}, and the signature of plan ${plan_id}`;
  if (last.hash !== head) {
    const signed = events.find(({ hash }) => hash === head);
    return signed
      ? `the events after event ${signed.seq} were added: the signature does not cover them`
      : `the events are cut off after event ${last.seq} (${last.type}), or were rewritten: none is the signed head`;
  }
  if (!events.some(({ type, data }) => type === 'approval.given' && data.digest === digest))
    return `no event approves the signed digest ${digest}`;
  const found = digestOf(manifest);
  return found === digest ? undefined : `the manifest is not the approved one: its digest is ${found}, not ${digest}`;
}
