import type { Preview } from '../../api/client';
import { effectOf } from './effects';

/** The calls that change something without waiting for a `confirm` listed above them, which a list would seem to promise. */
export function unconfirmedIn({ manifest, graph }: Preview): Set<string> {
  const steps = manifest.steps.map((step) => ({ id: step.id, node: step.group ?? step.id, effect: effectOf(step) }));
  // A set of confirms is a bit for each, which stays small with thousands of steps.
  const confirms = new Set(steps.filter(({ effect }) => effect === 'confirm').map(({ node }) => node));
  const bits = new Map([...confirms].map((node, at) => [node, 1n << BigInt(at)]));
  const passed = new Map<string, bigint>();
  for (const { id, depends_on } of graph) {
    const waits = depends_on.reduce((all, earlier) => all | (passed.get(earlier) ?? 0n), bits.get(id) ?? 0n);
    passed.set(id, waits);
  }

  const unconfirmed = new Set<string>();
  let above = 0n;
  for (const { id, node, effect } of steps) {
    if (effect === 'confirm') above |= bits.get(node) ?? 0n;
    else if (effect !== 'read' && (above & ~(passed.get(node) ?? 0n)) !== 0n) unconfirmed.add(id);
  }
  return unconfirmed;
}
