import { setTimeout as sleep } from 'node:timers/promises';
import { copyPlans, settle } from './copy-plans.js';
import { inARow, QUICK } from './shapes.js';

const STEPS = 2;
/** The oldest plans are the only ones with their capsule, status and requester, and with one word. */
export const RARE = { count: 10, capsule: 'archive', status: 'cancelled', requester: 'leaver', word: 'zanzibar' };

const capsule = (more) => ({
  intake_schema: [{ id: 'region', prompt: 'Which region?', remember: true }],
  ...inARow(STEPS, QUICK),
  ...more,
});
export const CAPSULES = { deploy: capsule(), payroll: capsule({ access: { read: ['finance'] } }), archive: capsule() };

export const requestFor = (id, prompt = 'Deploy the billing service') => ({
  capsule: id,
  prompt,
  answers: { region: 'eu' },
});

/** A session with one message for about every fifth plan. */
const SESSIONS = `
INSERT INTO sessions (id, tenant, owner, title, created_at, updated_at)
SELECT id, tenant, requester, objective, created_at, created_at FROM project_plans WHERE id::text < '3333';
INSERT INTO session_messages (session_id, seq, tenant, plan_id, text, created_at)
SELECT id, 1, tenant, id, title, created_at FROM sessions`;

/** Of every 20 plans, 16 are completed, 2 rejected and 2 in review. Only `finance` and the requester may read 3. */
export async function storePlans(bench, count) {
  const { client, database } = bench;
  const ended = async (how, request) => {
    const plan = await client.analyze(request);
    return client.ok('POST', `/v1/projects/${plan.plan_id}/${how}`, { reason: 'Not now' });
  };
  const deployed = await (await bench.prepare(requestFor('deploy'), STEPS))();
  const paid = await (await bench.prepare(requestFor('payroll', 'Raise the limit of the payroll service'), STEPS))();
  const rejected = await ended('reject', requestFor('deploy', 'Roll the checkout service back'));
  const waiting = await client.analyze(requestFor('deploy', 'Scale the search service out'));
  const rare = await ended('cancel', requestFor(RARE.capsule, `Archive the ${RARE.word} service`));

  const outcomes = "SELECT FROM memories WHERE kind = 'outcome'";
  for (let waits = 0; (await database.query(outcomes)).rowCount < 2; waits++, await sleep(200))
    if (waits > 300) throw new Error('the runs left no outcome in memory');

  const mix = [...Array(13).fill(deployed), paid, paid, paid, rejected, rejected, waiting, waiting];
  await copyPlans(database, [rare], RARE.count, { later: count, requester: RARE.requester });
  await database.query('DELETE FROM project_plans WHERE id = $1', [rare.plan_id]);
  await copyPlans(database, mix, count - RARE.count - new Set(mix).size);
  await database.query(SESSIONS);
  await settle(database);
}
