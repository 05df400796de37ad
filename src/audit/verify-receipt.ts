import { compactVerify, createLocalJWKSet, errors } from 'jose';
import { z } from 'zod';
import { PlanEvent } from '../domain/chain.js';
import { checkShape, fieldErrors } from '../domain/faults.js';
import { faultInReceipt, RECEIPT_ALGORITHM, ReceiptClaims } from '../domain/receipt.js';
import { messageOf } from '../domain/refusal.js';
import { visible } from '../domain/wording.js';

/** Any manifest passes here: its digest decides, so a receipt of another version's format verifies too. */
const ReceiptFile = z.object({ manifest: z.looseObject({}), events: z.array(PlanEvent), signature: z.string() });
type ReceiptFile = z.infer<typeof ReceiptFile>;

const KeySet = z.object({ keys: z.array(z.looseObject({ kty: z.string() })) });
type KeySet = z.infer<typeof KeySet>;

export type Verified = ReceiptClaims & { events: PlanEvent[] };

/** Needs no network and no database. Throws the first thing that is wrong. */
export async function verifyReceipt(receipt: unknown, keySet: unknown): Promise<Verified> {
  assertShape(KeySet, keySet, 'the keys are not a JSON Web Key Set');
  assertShape(ReceiptFile, receipt, 'this is not a whole receipt');
  const claims = await signedClaims(receipt.signature, keySet);
  const fault = faultInReceipt(receipt.manifest, receipt.events, claims);
  if (fault) throw new Error(visible(fault));
  return { ...claims, events: receipt.events };
}

/** The value itself is used afterwards: a parsed copy would lose a field that someone added. */
function assertShape<T>(schema: z.ZodType<T>, value: unknown, otherwise: string): asserts value is T {
  const [fault] = fieldErrors(checkShape(schema, value).faults ?? []);
  if (fault) throw new Error(visible(`${otherwise}: ${fault.field || 'it'} ${fault.message}`));
}

async function signedClaims(signature: string, keySet: KeySet): Promise<ReceiptClaims> {
  try {
    const { payload } = await compactVerify(signature, createLocalJWKSet(keySet), { algorithms: [RECEIPT_ALGORITHM] });
    return ReceiptClaims.parse(JSON.parse(Buffer.from(payload).toString()));
  } catch (cause) {
    const message =
      cause instanceof errors.JWKSNoMatchingKey
        ? "the key that signed it is not among these keys; take them from the service's /.well-known/jwks.json"
        : `the signature is not valid: ${messageOf(cause)}`;
    throw new Error(message, { cause });
  }
}
