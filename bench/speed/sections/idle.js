import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { processorMsOf } from '../../stack/usage.js';
import { copyPlans, settle } from '../copy-plans.js';
import { figure, printTable, verdict } from '../figures.js';
import { inARow, QUICK } from '../shapes.js';
import { onWorkbench } from '../workbench.js';

const WAITING = { plans: 10_000, runs: 1000 };
const MOST_PERCENT = 2;
/** Past what the loading leaves to do once: Temporal's timers, a vacuum, and V8's shrinking of the heaps after 100 s. */
const SETTLE_MS = 130_000;
const WINDOW_MS = 60_000;

const CAPSULES = { confirm: { steps: [{ id: 'check', confirm: { prompt: 'Go on?' } }, ...inARow(1, QUICK).steps] } };

async function load({ client, database }, plans, runs) {
  const request = { prompt: 'Wait for a person', capsule: 'confirm' };
  await copyPlans(database, [await client.analyze(request)], plans - 1);
  await pLimit(20).map(Array(runs).fill(request), async (body) => {
    const plan = await client.analyze(body);
    const { rest } = await client.follow(plan);
    await Promise.all([rest, client.approve(plan)]);
  });
  await settle(database);
}

async function expectWaiting({ database }, plans, runs) {
  const { rows } = await database.query(
    `SELECT (SELECT count(*)::int FROM project_plans WHERE status = 'review') AS plans,
       (SELECT count(*)::int FROM project_plan_tasks JOIN project_plan_runs run USING (plan_id)
        WHERE project_plan_tasks.state = 'waiting' AND run.state = 'live') AS runs`,
  );
  if (rows[0].plans !== plans || rows[0].runs !== runs) throw new Error(`only these wait: ${JSON.stringify(rows[0])}`);
}

/** Of one core, by part. */
async function percentUsed({ stack }) {
  const [before, begun] = [await processorMsOf(stack), performance.now()];
  await sleep(WINDOW_MS);
  const [after, ms] = [await processorMsOf(stack), performance.now() - begun];
  const parts = Object.keys(after).map((part) => [part, (100 * (after[part] - before[part])) / ms]);
  return { ...Object.fromEntries(parts), all: parts.reduce((sum, [, percent]) => sum + percent, 0) };
}

/** An empty stack and a loaded one, of the same age, over the same seconds. */
export async function idleProcessor({ scale }) {
  const [plans, runs] = [WAITING.plans, WAITING.runs].map((count) => Math.ceil(count * scale));
  const [empty, loaded] = await onWorkbench({ capsules: CAPSULES }, (emptyBench) =>
    onWorkbench({ capsules: CAPSULES }, async (bench) => {
      await load(bench, plans, runs);
      await sleep(SETTLE_MS);
      const used = await Promise.all([percentUsed(emptyBench), percentUsed(bench)]);
      await expectWaiting(bench, plans, runs);
      return used;
    }),
  );

  printTable(
    [
      '% of one core',
      'empty',
      `${figure(plans)} plans and ${figure(runs)} runs wait`,
      'more',
      `within ${MOST_PERCENT}`,
    ],
    Object.keys(empty).map((part) => {
      const more = loaded[part] - empty[part];
      const outcome = part === 'all' ? verdict(more <= MOST_PERCENT) : '';
      return [part, figure(empty[part], 2), figure(loaded[part], 2), figure(more, 2), outcome];
    }),
  );
}
