import pLimit from 'p-limit';
import { figure, median, printTable, range } from '../figures.js';
import { interleave, RATIO_HEAD, ratioRow } from '../interleave.js';
import { PEER_LABELS, withPeers } from '../peers/index.js';
import { inARow, QUICK } from '../shapes.js';
import { onWorkbench } from '../workbench.js';

const STEPS = 5;
const AT_ONCE = 20;
const RUNS_A_ROUND = 100;
const LABELS = {
  quick: 'Launchgate, analyze to `completed`',
  ...PEER_LABELS,
};

/** Short runs, of which a new one begins whenever one ends. */
export async function plansAtOnce({ rounds = 3, scale }) {
  const runs = Math.max(AT_ONCE, Math.round(RUNS_A_ROUND * scale));
  const rate = await onWorkbench({ capsules: { quick: inARow(STEPS, QUICK) } }, (bench) =>
    withPeers(bench, (peers) => {
      const quick = async () => (await bench.prepare({ capsule: 'quick' }, STEPS))();
      return interleave({ quick, ...peers }, { warmUps: Math.min(rounds, 2), rounds }, async (run) => {
        const begun = performance.now();
        await pLimit(AT_ONCE).map(Array(runs).fill(STEPS), (steps) => run(steps));
        return runs / ((performance.now() - begun) / 1000);
      });
    }),
  );

  printTable(
    [`${runs} runs of ${STEPS} steps, ${AT_ONCE} at once`, `runs a second, median of ${rounds}`, 'range'],
    Object.entries(LABELS).map(([way, label]) => [label, figure(median(rate[way]), 1), range(rate[way], 1)]),
  );
  printTable(RATIO_HEAD, [ratioRow('plans to bare workflows', rate.quick, rate.activities, { least: 1 })]);
}
