import { setTimeout as sleep } from 'node:timers/promises';
import { processorMsOf } from '../../stack/usage.js';
import { figure, printTable } from '../figures.js';
import { RoundTrips } from '../round-trips.js';
import { inARow, QUICK } from '../shapes.js';
import { onWorkbench } from '../workbench.js';

/** Both batches have as many plans, so what the long ones cost more is what their further steps cost. */
const STEPS = { short: 2, long: 42 };
const PLANS_A_BATCH = 20;
/** For what follows a run: the end of its workflow, and what memory learns from it. */
const AFTERMATH_MS = 1000;

const LANES = { quick: QUICK, ordinary: {} };
const CAPSULES = Object.fromEntries(
  Object.entries(LANES).flatMap(([lane, more]) =>
    Object.entries(STEPS).map(([length, count]) => [`${lane}_${length}`, inARow(count, more)]),
  ),
);

const COUNTERS = `SELECT pg_snapshot_xmax(pg_current_snapshot())::text::float AS commits,
  (pg_current_wal_insert_lsn() - '0/0')::float AS wal`;
const STORED = 'SELECT sum(pg_total_relation_size(relid))::float AS bytes FROM pg_stat_user_tables';

async function counters({ database, stack }, roundTrips) {
  const [{ commits, wal }] = (await database.query(COUNTERS)).rows;
  const processor = Object.entries(await processorMsOf(stack)).map(([part, ms]) => [`${part} CPU, ms`, ms]);
  return {
    'commits that write': commits,
    'round trips to Postgres': roundTrips.count,
    'WAL, KB': wal / 1000,
    ...Object.fromEntries(processor),
  };
}

/** Tables and indexes, without the room that old versions of rows have left. */
async function storedKilobytes({ database }) {
  const { rows } = await database.query(
    "SELECT string_agg(relid::regclass::text, ',') AS all FROM pg_stat_user_tables",
  );
  await database.query(`VACUUM FULL ${rows[0].all}`);
  return (await database.query(STORED)).rows[0].bytes / 1000;
}

/** With nobody following the events, which would add the reads of a stream. */
async function runBatch(bench, capsule, plans) {
  const { client, database } = bench;
  const open = "SELECT FROM project_plans WHERE id = $1 AND status IN ('approved', 'executing')";
  for (let made = 0; made < plans; made++) {
    const { plan_id } = await client.approve(await client.analyze({ prompt: 'Measure', capsule }));
    bench.expectCalls(plan_id, CAPSULES[capsule].steps.length);
    for (let waits = 0; (await database.query(open, [plan_id])).rowCount > 0; waits++, await sleep(100))
      if (waits > 1200) throw new Error(`plan ${plan_id} does not end`);
  }
  await sleep(AFTERMATH_MS);
}

const combine = (left, right, how) =>
  Object.fromEntries(Object.keys(left).map((name) => [name, how(left[name], right[name])]));

/** What one step, and one plan without its steps, asks of each part. */
export async function costOfAStep({ scale }) {
  const plans = Math.ceil(PLANS_A_BATCH * scale);
  const roundTrips = new RoundTrips();
  const columns = {};
  await onWorkbench({ capsules: CAPSULES, databaseVia: (url) => roundTrips.relay(url) }, async (bench) => {
    const costOfAPlan = async (capsule) => {
      const stored = await storedKilobytes(bench);
      const before = await counters(bench, roundTrips);
      await runBatch(bench, capsule, plans);
      const used = combine(await counters(bench, roundTrips), before, (now, then) => (now - then) / plans);
      return { ...used, 'stored, KB': ((await storedKilobytes(bench)) - stored) / plans };
    };
    for (const lane of Object.keys(LANES)) await runBatch(bench, `${lane}_long`, Math.ceil(plans / 4));
    for (const lane of Object.keys(LANES)) {
      const [long, short] = [await costOfAPlan(`${lane}_long`), await costOfAPlan(`${lane}_short`)];
      const step = combine(long, short, (more, less) => (more - less) / (STEPS.long - STEPS.short));
      columns['a plan, without its steps'] ??= combine(short, step, (whole, one) => whole - STEPS.short * one);
      columns[`each ${lane} step`] = step;
    }
  });

  const costs = Object.values(columns);
  printTable(
    ['cost', ...Object.keys(columns)],
    Object.keys(costs[0]).map((name) => [name, ...costs.map((cost) => figure(cost[name], 1))]),
  );
}
