import type { RefusalCode } from '../refusal.js';

export class ExpressionError extends Error {
  constructor(
    message: string,
    /** Set where a request that leads to this is refused outright, instead of being stored with a problem. */
    readonly refusal?: RefusalCode,
  ) {
    super(message);
  }
}

/** About one unit for each value touched, and for each 16 characters. */
const ALLOWANCE = 4_000_000;

/** A list or a map is dearer to walk or copy than a number. */
export const CONTAINER = 8;

/** Made once: CEL's `||` and `exists` swallow errors, and may meet this one at every element. */
const TOO_COSTLY = new ExpressionError('takes too much work or memory; make it or its input smaller', 'limit_exceeded');

let remaining: number | undefined;

/** Runs `work` on one allowance, which all the expressions in it share. */
export function metered<T>(work: () => T): T {
  if (remaining !== undefined) return work();
  remaining = ALLOWANCE;
  try {
    return work();
  } finally {
    remaining = undefined;
  }
}

export function charge(units: number): void {
  if (remaining !== undefined && (remaining -= units) < 0) throw TOO_COSTLY;
}

/** Charges for the whole value. A part that it holds twice counts twice, as it would once written out. */
export function chargeFor<T>(value: T): T {
  if (typeof value === 'string' || value instanceof Uint8Array) charge(1 + value.length / 16);
  else if (typeof value !== 'object' || value === null) charge(1);
  else {
    charge(CONTAINER);
    for (const item of Array.isArray(value) ? value : Object.values(value)) chargeFor(item);
  }
  return value;
}
