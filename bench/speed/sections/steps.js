import { figure, median, printTable, range } from '../figures.js';
import { interleave, RATIO_HEAD, ratioRow } from '../interleave.js';
import { PEER_LABELS, withPeers } from '../peers/index.js';
import { inARow, QUICK } from '../shapes.js';
import { onWorkbench } from '../workbench.js';

const STEPS = 40;
const LABELS = {
  quick: 'Launchgate, quick steps',
  ordinary: 'Launchgate, ordinary steps',
  ...PEER_LABELS,
};

/** One run at a time, from its approval or start to its end. */
export async function stepsInARow({ rounds = 11 }) {
  const capsules = { quick: inARow(STEPS, QUICK), ordinary: inARow(STEPS) };
  const ms = await onWorkbench({ capsules }, (bench) =>
    withPeers(bench, (peers) => {
      // A way does what is not timed, and gives the function that is.
      const ways = Object.fromEntries([
        ...Object.keys(capsules).map((capsule) => [capsule, () => bench.prepare({ capsule }, STEPS)]),
        ...Object.entries(peers).map(([name, run]) => [name, () => () => run(STEPS)]),
      ]);
      return interleave(ways, { warmUps: Math.min(rounds, 5), rounds }, async (prepare) => {
        const run = await prepare();
        const begun = performance.now();
        await run();
        return performance.now() - begun;
      });
    }),
  );

  printTable(
    [`${STEPS} steps in a row`, `ms, median of ${rounds}`, 'range'],
    Object.entries(LABELS).map(([way, label]) => [label, figure(median(ms[way])), range(ms[way])]),
  );
  printTable(RATIO_HEAD, [
    ratioRow('quick steps to empty activities', ms.quick, ms.activities, { most: 0.6 }),
    ratioRow('quick steps to DBOS', ms.quick, ms.dbos, { most: 2.5 }),
    ratioRow('ordinary steps to empty activities', ms.ordinary, ms.activities, { most: 2 }),
  ]);
}
