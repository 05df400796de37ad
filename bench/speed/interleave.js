import { setTimeout as sleep } from 'node:timers/promises';
import { figure, median, range, verdict } from './figures.js';

/** What a way does after its answer, such as closing its workflow, must not fall into the next one's time. */
const SETTLE_MS = 100;

/** Measures each way once a round, beginning each round with another. Gives the samples of each way by its name. */
export async function interleave(ways, { warmUps, rounds, settleMs = SETTLE_MS }, measure) {
  const names = Object.keys(ways);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < warmUps + rounds; round++)
    for (const name of names.map((_, at) => names[(round + at) % names.length])) {
      const sample = await measure(ways[name]);
      if (round >= warmUps) samples[name].push(sample);
      if (settleMs > 0) await sleep(settleMs);
    }
  return samples;
}

export const RATIO_HEAD = ['ratio', 'median of the rounds', 'range', 'target', 'outcome'];

/** A ratio is taken within each round, so that a slow moment of the machine falls on both of its sides. */
export function ratioRow(label, ours, theirs, { most, least }) {
  const ratios = ours.map((sample, round) => sample / theirs[round]);
  const ratio = median(ratios);
  const [target, isMet] = most ? [`at most ${most}`, ratio <= most] : [`at least ${least}`, ratio >= least];
  return [label, figure(ratio, 2), range(ratios, 2), target, verdict(isMet)];
}
