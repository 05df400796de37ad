import { peakMegabytes } from '../../stack/usage.js';
import { figure, printTable, verdict } from '../figures.js';
import { eachAfterEach, inARow, QUICK, sideBySide } from '../shapes.js';
import { onWorkbench } from '../workbench.js';

const SIZES = [500, 5000];
const WARM_UP_STEPS = 200;
const TARGET = { ratio: 1.3, megabytes: 500 };
const RUN_WITHIN_MS = 20 * 60_000;

/** Steps that are due together never take the quick lane, so only the first shape has two forms. */
const SHAPES = {
  'in a row, quick': (count) => inARow(count, QUICK),
  'in a row, ordinary': inARow,
  'side by side': sideBySide,
  '`for_each` after `for_each`': eachAfterEach,
};

/** From analyze, by way of the preview and the approval, to `completed`. */
async function msAStep(bench, shape, count) {
  const begun = performance.now();
  const plan = await bench.client.analyze({ prompt: 'Measure', definition: shape(count) });
  await bench.client.ok('GET', `/v1/projects/${plan.plan_id}/preview`);
  const run = await bench.watch(plan, count, RUN_WITHIN_MS);
  await run();
  return (performance.now() - begun) / count;
}

/** Each shape on a new stack, after a warm-up, so that the small plan does not pay for the start. */
export async function planSize({ scale }) {
  const [warmUp, small, large] = [WARM_UP_STEPS, ...SIZES].map((count) => 2 * Math.ceil((count * scale) / 2));
  const rows = [];
  for (const [label, shape] of Object.entries(SHAPES))
    await onWorkbench({}, async (bench) => {
      await msAStep(bench, shape, warmUp);
      const [before, after] = [await msAStep(bench, shape, small), await msAStep(bench, shape, large)];
      const peak = peakMegabytes(bench.stack.workers[0].pid);
      const isMet = after / before < TARGET.ratio && peak < TARGET.megabytes;
      rows.push([label, figure(before, 1), figure(after, 1), figure(after / before, 2), figure(peak), verdict(isMet)]);
    });

  const times = [small, large].map((count) => `ms a step, of ${figure(count)}`);
  printTable(
    ['shape', ...times, 'ratio', "worker's peak MB", `under ${TARGET.ratio} and ${TARGET.megabytes} MB`],
    rows,
  );
}
