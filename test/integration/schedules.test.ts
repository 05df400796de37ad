import { expect, it } from '@jest/globals';
import { firesAt, firingKey, firingsAfter } from '../../src/domain/schedule.js';
import { Api } from '../support/api.js';
import { refusal, unique } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { withTemporal } from '../support/temporal.js';
import { until } from '../support/until.js';

const HOUR = 3_600_000;
const FIRST_KEY = 'the-first-secret-key';
const capsule = (more = '') => `${more}
intake_schema:
  - { id: name, default: widget }
  - { id: size, type: number, default: 1 }
  - { id: token, type: secret, required: false }
steps:
  - { id: make, tool: widgets.make, with: { name: '\${{ answers.name }}-\${{ plan.id }}' } }
outputs: { token: '\${{ answers.token }}' }
`;
const policy = {
  self_approval: false,
  rules: [{ when: "has(answers.name) && answers.name == 'routine'", then: 'auto_approve' }],
};
const configWith = (schedules) => ({ tenants: { default: { policy, schedules } } });
const YEARLY = { cron: '0 0 1 1 *', capsule: 'job' };

const system = useSystem({
  ownServers: true,
  env: { LAUNCHGATE_SECRET_KEY: FIRST_KEY },
  capsules: { 'job.yaml': capsule(), 'payroll.yaml': capsule('access: { read: [finance] }') },
  config: configWith({
    kept: YEARLY,
    dropped: YEARLY,
    broken: { ...YEARLY, capsule: 'nope', answers: { token: 'hush-hush' } },
  }),
});

const pathOf = ({ schedule_id }, part = '') => `/v1/schedules/${schedule_id}${part}`;
const create = (body = {}, api = system.api) =>
  api.ok('POST', '/v1/schedules', { name: unique('s'), ...YEARLY, ...body });
const trigger = (schedule, headers?) => system.api.ok('POST', pathOf(schedule, '/trigger'), {}, headers);
const named = async (name) => (await system.api.all('/v1/schedules?limit=2')).find((each) => each.name === name);
const inTemporal = ({ schedule_id }, work) =>
  withTemporal(system, (client) => work(client.schedule.getHandle(`launchgate-schedule-${schedule_id}`), client));

function when(schedule, holds) {
  let last;
  const what = () => `${holds} of ${JSON.stringify(last)}`;
  return until(what, async () => holds((last = await system.api.get(pathOf(schedule)))) && last);
}
const synced = (schedule) => when(schedule, ({ in_sync }) => in_sync);
const settled = async (schedule, count) =>
  (await when(schedule, (now) => now.recent_firings.filter(({ outcome }) => outcome !== 'due').length >= count))
    .recent_firings;

/** Hourly, at a second that is about to come, or that came a moment ago. */
function hourly(offsetMs) {
  const time = new Date(Math.floor((Date.now() + offsetMs) / 1000) * 1000);
  return { time, cron: `${time.getUTCSeconds()} ${time.getUTCMinutes()} * * * *` };
}

/** A schedule whose first firing is seconds away. A busy machine may need a longer run-up. */
async function createSoon(body, api = system.api, leadMs = 3000) {
  const { time, cron } = hourly(leadMs);
  const schedule = await create({ cron, overlap: 'allow', ...body }, api);
  return new Date(schedule.created_at) < time ? { time, schedule } : createSoon(body, api, leadMs * 2);
}

/** As if it had been made hours ago, and its next comparison with Temporal were due. */
const age = ({ schedule_id }, hours) =>
  system.sql('UPDATE schedules SET timed_since = $2, synced_for = $2, sync_at = now() WHERE id = $1', [
    schedule_id,
    new Date(Date.now() - hours * HOUR),
  ]);

it.concurrent('makes one ordinary plan when its time comes, however often Temporal says so', async () => {
  const ana = await system.api.as('ana', ['requester']);
  const { time, schedule } = await createSoon({ answers: { name: 'routine' } }, ana);
  const [firing] = await settled(schedule, 1);
  const plan = await system.api.reach(firing);
  const origin = {
    schedule_id: schedule.schedule_id,
    name: schedule.name,
    due_at: time.toISOString(),
    triggered_by: null,
  };
  expect(plan).toMatchObject({ status: 'completed', requester: 'ana', metadata: { schedule: origin } });
  expect((await system.api.events(plan)).filter(({ type }) => type === 'schedule.fired')).toMatchObject([
    { data: origin },
  ]);

  const report = (client, due) =>
    client.workflow.execute('schedule_firing', {
      ...{ workflowId: unique('again'), taskQueue: 'launchgate', args: [schedule.schedule_id] },
      searchAttributes: { TemporalScheduledStartTime: [due] },
    });
  const reports = await withTemporal(system, (client) =>
    Promise.all([time, new Date(+time + 1000)].map((due) => report(client, due))),
  );
  expect(reports).toEqual(['noted', 'ignored']);
  expect((await system.api.get(pathOf(schedule, '/firings'))).items).toEqual([{ ...firing, plan_status: 'completed' }]);
  expect(system.calls(plan)).toHaveLength(1);
});

it.concurrent('stores one plan for a firing that two processes take', async () => {
  const owner = await system.api.as(unique('owner'), ['requester']);
  const schedule = await create({}, owner);
  // A turn that is always over lets the sweep take the firing that the request is still planning.
  await system.sql(`
    CREATE FUNCTION end_turn() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.try_at = NEW.due_at; RETURN NEW; END $$;
    CREATE TRIGGER end_turn BEFORE INSERT ON schedule_firings FOR EACH ROW
      WHEN (NEW.schedule_id = '${schedule.schedule_id}') EXECUTE FUNCTION end_turn();
    CREATE FUNCTION await_rival() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      WHILE EXISTS (SELECT FROM schedule_firings WHERE schedule_id = '${schedule.schedule_id}' AND try_at = due_at)
        LOOP PERFORM pg_sleep(0.05); END LOOP;
      PERFORM nextval('tries'); RETURN NEW; END $$;
    CREATE SEQUENCE tries;
    CREATE TRIGGER await_rival BEFORE INSERT ON project_plans FOR EACH ROW
      WHEN (NEW.requester = '${schedule.owner}') EXECUTE FUNCTION await_rival()`);
  const firing = await trigger(schedule);
  await until('both tries', async () => (await system.sql('SELECT last_value::int FROM tries'))[0].last_value === 2);
  expect(await system.api.all(`/v1/projects?requester=${schedule.owner}`)).toMatchObject([{ plan_id: firing.plan_id }]);
});

it.concurrent('puts back what Temporal lost, and records each firing of the gap', async () => {
  const { time, cron } = hourly(-60_000);
  const schedule = await synced(await create({ cron, catch_up: '90m', overlap: 'allow' }));
  await inTemporal(schedule, (handle) => handle.delete());
  await age(schedule, 2.5);
  expect(
    (await settled(schedule, 3)).map(({ due_at, outcome }) => [(time - new Date(due_at)) / HOUR, outcome]),
  ).toEqual([
    [0, 'planned'],
    [1, 'planned'],
    [2, 'missed'],
  ]);
});

it.concurrent('undoes a change made in Temporal, and skips a firing while an earlier plan waits', async () => {
  const schedule = await synced(await create({ cron: hourly(-60_000).cron }));
  const waiting = await trigger(schedule);
  await inTemporal(schedule, (handle) =>
    handle.update((before) => ({ ...before, spec: { cronExpressions: ['@yearly'] } })),
  );
  await age(schedule, 0.5);
  const reason = `The plan ${waiting.plan_id} has not ended: it is "review".`;
  expect(await settled(schedule, 2)).toMatchObject([{ plan_status: 'review' }, { outcome: 'skipped', reason }]);
});

it.concurrent.each([
  ['30 2 * * *', 'Europe/Berlin'],
  ['0 9 5,20 * sun', 'Europe/London'],
  ['*/20 1-3 1-14 mar,nov *', 'America/New_York'],
  ['0 0 * * 5-7', 'Asia/Kolkata'],
])('has Temporal fire at each time of "%s" in %s', async (cron, time_zone) => {
  const timing = { cron, time_zone };
  const schedule = await synced(await create({ ...timing, paused: true }));
  const ours = firingsAfter(timing, new Date('2027-01-01T00:00:01Z'), 320);
  const seconds = (time) => ({ seconds: time / 1000 });
  const range = { startTime: seconds(ours[0] - 1000), endTime: seconds(ours.at(-1)) };
  const { startTime } = await inTemporal(schedule, ({ scheduleId }, client) =>
    client.workflowService.listScheduleMatchingTimes({ namespace: 'default', scheduleId, ...range }),
  );
  const theirs = startTime.map((time) => new Date(Number(time.seconds) * 1000));
  expect(theirs.filter((time) => !firesAt(timing, time))).toEqual([]);
  expect(new Set(theirs.map((time) => firingKey(timing, time)))).toEqual(
    new Set(ours.map((time) => time.toISOString())),
  );
});

it.concurrent('changes, pauses, resumes and deletes, and Temporal follows', async () => {
  const schedule = await create();
  const seen = async () => (await synced(schedule)) && inTemporal(schedule, (handle) => handle.describe());
  const changed = await system.api.ok('PATCH', pathOf(schedule), { cron: '0 9 1 jun *', time_zone: 'asia/tokyo' });
  expect(changed.next_firings[0]).toMatch(/-06-01T00:00:00/);
  expect((await seen()).info.nextActionTimes.slice(0, 5).map((time) => time.toISOString())).toEqual(
    changed.next_firings,
  );

  expect(await system.api.ok('POST', pathOf(schedule, '/pause'))).toMatchObject({ paused: true, next_firings: [] });
  expect((await seen()).state.paused).toBe(true);
  await system.api.ok('POST', pathOf(schedule, '/resume'));
  expect((await seen()).state.paused).toBe(false);

  const once = { 'idempotency-key': 'once' };
  const firing = await trigger(schedule, once);
  expect(await trigger(schedule, once)).toEqual(firing);
  await system.api.ok('DELETE', pathOf(schedule));
  await expect(seen()).rejects.toThrow(/not found|already completed/);
  expect(await system.api.get(pathOf(schedule))).toMatchObject({
    deleted_at: expect.any(String),
    recent_firings: [firing],
  });
  expect(await named(schedule.name)).toBeUndefined();
  expect(refusal(await system.api.send('POST', pathOf(schedule, '/trigger')))).toEqual([409, 'invalid_state']);
});

it.concurrent("acts with the owner's rights of the moment, and passes to whoever changes it", async () => {
  const key = await system.api.ok('POST', '/v1/keys', {
    subject: 'ben',
    roles: ['requester', 'approver'],
    tools: ['widgets.get'],
  });
  const ben = new Api(system.api.url, key.key);
  const schedule = await create({}, ben);
  const plan = await system.api.read(await trigger(schedule));
  expect(plan.problems.map(({ message }) => message).join()).toContain('widgets.make');

  await system.api.ok('DELETE', `/v1/keys/${key.id}`);
  expect(await trigger(schedule)).toMatchObject({ outcome: 'failed', plan_id: null });
  expect((await system.api.get(pathOf(schedule))).last_error).toContain('ben, has expired or been revoked');

  const benAgain = await system.api.as('ben', ['requester', 'approver']);
  await benAgain.ok('PATCH', pathOf(schedule));
  const next = await system.api.read(await trigger(schedule));
  expect(refusal(await benAgain.act(next, 'approve', { digest: next.digest }))).toEqual([403, 'self_approval']);
  expect(await system.api.ok('PATCH', pathOf(schedule))).toMatchObject({ owner: 'admin', last_error: null });
});

it.concurrent('keeps others to their roles, groups and tenants', async () => {
  const [schedule, payroll] = [await create(), await create({ capsule: 'payroll' })];
  const statusesFor = async (api, target = schedule) => {
    const routes = [['GET'], ['PATCH'], ['POST', '/pause'], ['POST', '/trigger'], ['DELETE']];
    const statuses = [];
    for (const [method, part] of routes) statuses.push((await api.send(method, pathOf(target, part))).status);
    return statuses;
  };
  const [cy, dee] = [await system.api.as('cy', ['requester']), await system.api.as('dee', ['requester', 'operator'])];
  expect(await statusesFor(await system.api.as('admin', ['admin'], { tenant: 'other' }))).toEqual([
    404, 404, 404, 404, 404,
  ]);
  expect(await statusesFor(dee, payroll)).toEqual([404, 404, 404, 404, 404]);
  expect((await dee.all('/v1/schedules')).map(({ name }) => name)).not.toContain(payroll.name);
  expect(await statusesFor(cy)).toEqual([200, 403, 403, 403, 403]);
  expect(await statusesFor(dee)).toEqual([200, 403, 200, 201, 204]);
});

it.concurrent('refuses what no firing could use, and names the field', async () => {
  const { name } = await create();
  const refused = async (body) => {
    const reply = await system.api.send('POST', '/v1/schedules', { name: unique('s'), ...YEARLY, ...body });
    return [...refusal(reply), reply.body.errors?.[0]?.field];
  };
  expect(await refused({ cron: 'mondays' })).toEqual([400, 'invalid_request', 'cron']);
  expect(await refused({ capsule: 'jbo' })).toEqual([422, 'unknown_capsule', 'capsule']);
  expect(await refused({ answers: { size: 'big' } })).toEqual([422, 'invalid_answers', 'size']);
  expect(await refused({ answers: { nmae: 'x' } })).toEqual([422, 'invalid_answers', 'nmae']);
  expect(await refused({ name })).toEqual([409, 'invalid_state', undefined]);
});

it('takes a schedule while Temporal is away, and fires what fell due once it is back', async () => {
  process.kill(system.info.pids.temporal, 'SIGSTOP');
  let time, schedule;
  try {
    ({ time, schedule } = await createSoon({}));
    expect(await trigger(schedule)).toMatchObject({ outcome: 'planned' });
    expect(await when(schedule, ({ sync_error }) => sync_error)).toMatchObject({ in_sync: false });
  } finally {
    process.kill(system.info.pids.temporal, 'SIGCONT');
  }
  expect(await settled(schedule, 2)).toContainEqual(
    expect.objectContaining({ due_at: time.toISOString(), outcome: 'planned' }),
  );
  expect((await synced(schedule)).sync_error).toBeNull();
});

it('keeps a secret answer encrypted through a change and a new key, and follows the configuration', async () => {
  const token = unique('secret');
  const schedule = await create({ prompt: `Use ${token}`, answers: { token, size: 2 } });
  const changed = await system.api.ok('PATCH', pathOf(schedule), { answers: { name: 'routine', size: null } });
  expect([changed.prompt, changed.answers]).toEqual(['Use [secret]', { token: '[secret]', name: 'routine' }]);
  const stored = JSON.stringify(await system.sql('SELECT * FROM schedules')) + system.log();
  expect([token, 'hush-hush'].filter((secret) => stored.includes(secret))).toEqual([]);

  const [kept, broken] = [await named('kept'), await named('broken')];
  expect((await trigger(broken)).reason).toContain('there is no capsule "nope"');
  expect(refusal(await system.api.send('DELETE', pathOf(kept)))).toEqual([409, 'invalid_state']);
  await system.api.ok('POST', pathOf(kept, '/pause'));

  const env = { LAUNCHGATE_SECRET_KEY: unique('a-new-secret-key') };
  expect(system.cli(['secrets', 'rotate'], { ...env, LAUNCHGATE_OLD_SECRET_KEYS: FIRST_KEY }).status).toBe(0);
  await system.restart({ env, config: configWith({ kept: { ...YEARLY, cron: '@monthly' } }) });
  const plan = await system.api.reach(await trigger(schedule));
  expect(await system.api.do(plan, `secrets/${plan.outputs.token.$secret}/reveal`)).toMatchObject({ value: token });
  expect(await named('kept')).toMatchObject({
    schedule_id: kept.schedule_id,
    cron: '@monthly',
    paused: true,
    declared: true,
  });
  expect(await named('dropped')).toBeUndefined();
});
