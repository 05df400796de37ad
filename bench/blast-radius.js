// npm run bench:blast-radius -- [--plans N]
import { parseArgs } from 'node:util';
import pg from 'pg';
import { describeMachine } from './stack/machine.js';
import { withStack } from './stack/stack.js';

const { values } = parseArgs({ options: { plans: { type: 'string', default: '100000' } } });
const count = Number(values.plans);
const ASKS = 21;

/** Copies of the one real plan's row, which is all that the search reads. */
const COPY = `
INSERT INTO project_plans SELECT (jsonb_populate_record(plan, jsonb_build_object(
  'id', gen_random_uuid(), 'status', 'completed', 'expires_at', null, 'created_at', now() - n * interval '1 second'
))).* FROM project_plans plan, generate_series(1, $1::integer) n`;

async function measure({ client, postgres }) {
  const [{ name: tool }] = (await client.ok('GET', '/v1/tools?server=ledger&wait_s=60')).items;
  await client.analyze({ prompt: 'Blast radius', definition: { steps: [{ id: 'a', tool }] } });
  const database = new pg.Client({ connectionString: postgres.address });
  await database.connect();
  await database.query(COPY, [count - 1]);
  for (const live of [count / 100, count]) {
    await database.query(
      "UPDATE project_plans SET status = 'intake' WHERE id IN (SELECT id FROM project_plans ORDER BY id LIMIT $1)",
      [Math.round(live)],
    );
    await database.query('VACUUM ANALYZE project_plans');
    const times = [];
    for (let asked = 0; asked < ASKS; asked++) {
      const begun = performance.now();
      const { plans } = await client.ok('GET', `/v1/tools/${tool}/blast-radius`);
      times.push(performance.now() - begun);
      if (plans.items.length < Math.min(100, Math.floor(live))) throw new Error('the answer lacks plans');
    }
    const median = times.sort((left, right) => left - right)[(ASKS - 1) / 2];
    console.log(`${count} plans, ${live} of them live: ${median.toFixed(0)} ms, the median of ${ASKS}`);
  }
  await database.end();
}

const stack = await withStack({ workers: 0 }, async (started) => (await measure(started), started));
await stack.remove();
console.log(describeMachine());
