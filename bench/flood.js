// How another tenant's plan fares while one tenant floods, at the default limits: node bench/flood.js [PLANS]
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import pg from 'pg';
import { Client } from './stack/client.js';
import { withStack } from './stack/stack.js';

const PLANS = Number(process.argv[2] ?? 600);
const AT_ONCE = 100;
const STEPS = ['a', 'b', 'c'];
const GIVE_UP_MS = 600_000;

await withStack({}, async (stack) => {
  const database = new pg.Client({ connectionString: stack.postgres.address });
  // After a failure the stack is stopped under it.
  await database.on('error', () => undefined).connect();
  const unfinished = async (tenant) => {
    const query = "SELECT FROM project_plans WHERE tenant = $1 AND status IN ('approved', 'executing')";
    return (await database.query(query, [tenant])).rowCount;
  };
  const untilFinished = async (tenant) => {
    for (const end = Date.now() + GIVE_UP_MS; (await unfinished(tenant)) > 0; await sleep(250))
      if (Date.now() > end) throw new Error(`the plans of ${tenant} are still running`);
  };
  const draftsOf = async (tenant, count) => {
    const { key } = await stack.client.ok('POST', '/v1/keys', { subject: 'ana', roles: ['admin'], tenant });
    const [client, limit] = [new Client(stack.client.url, key), pLimit(AT_ONCE)];
    const plans = await limit.map(Array(count).keys(), (index) => client.analyze(requestFor(`${tenant} ${index}`)));
    return () => limit.map(plans, client.approve);
  };

  const [approveFlood, approveOther] = [await draftsOf('flood', PLANS), await draftsOf('other', 1)];
  await approveFlood();
  const [ahead, begun] = [await unfinished('flood'), performance.now()];
  const seconds = () => `${((performance.now() - begun) / 1000).toFixed(1)} s`;
  await approveOther();
  await untilFinished('other');
  console.log(`the other tenant's plan took ${seconds()}, and overtook ${await unfinished('flood')} of ${ahead} plans`);
  await untilFinished('flood');
  console.log(`the flood took ${seconds()}`);

  const { rows } = await database.query('SELECT status, count(*)::int FROM project_plans GROUP BY 1');
  await database.end();
  const calls = stack.ledger.calls().length;
  console.log(`${rows.map(({ status, count }) => `${count} ${status}`).join(', ')}; ${calls} calls`);
  if (rows.some(({ status }) => status !== 'completed') || calls !== (PLANS + 1) * STEPS.length) process.exitCode = 1;
  else await stack.stop().then(() => stack.remove());
});

function requestFor(prompt) {
  const steps = STEPS.map((id) => ({ id, tool: 'ledger.post', with: { entry: `${prompt} ${id}` } }));
  return { prompt, definition: { steps } };
}
