import { createHmac } from 'node:crypto';
import type { Observation } from './shapes.js';

const ASSIGNED_NAME = /^[\s"'-]*(?:[a-z]+\s+){0,3}([A-Za-z_][\w.-]{0,39})["']?\s*[:=]/;

/** What tells a finding from others of its rule and file. Of a secret's line, only the name that it is given. */
export function anchorOf({ category }: Observation, sourceLine: string): string {
  const line = sourceLine.slice(0, 1000);
  return category === 'secret' ? (ASSIGNED_NAME.exec(line)?.[1] ?? '') : line.replace(/\s+/g, '');
}

/** No line number goes into a signature. Findings that are otherwise alike are numbered from the top of their file. */
export function withSignatures(
  salt: string,
  scanner: string,
  observations: Observation[],
): (Observation & { signature: string })[] {
  const seen = new Map<string, number>();
  return observations
    .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .map((observation) => {
      const identity = JSON.stringify([scanner, observation.rule, observation.file, observation.anchor ?? '']);
      const ordinal = seen.get(identity) ?? 0;
      seen.set(identity, ordinal + 1);
      const signature = createHmac('sha256', salt).update(`${identity}${ordinal}`).digest('hex').slice(0, 32);
      return { ...observation, signature };
    });
}
