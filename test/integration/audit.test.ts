import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { decodeProtectedHeader } from 'jose';
import sqlite from 'node-sqlite3-wasm';
import pg from 'pg';
import { verifyReceipt } from '../../src/audit/verify-receipt.js';
import { expectWholeChain, inline, refusal, step, undoable } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const system = useSystem({ config: { tenants: { metered: { rate_limit: { requests: 1, per: '2s' } } } } });
const ids = (events) => events.map(({ id }) => id);
const simple = () => inline(step('a', 'make'));

describe('the audit search', () => {
  let ana;
  let plans;
  let events;
  const find = (query) => ana.all(`/v1/audit?${new URLSearchParams(query)}`);

  beforeAll(async () => {
    ana = await system.api.as('ana', ['admin'], { tenant: 'searched' });
    const definition = {
      tool_preferences: { store: { preferred: 'widgets' } },
      steps: [{ id: 'a', tool: 'store.echo' }],
    };
    plans = await Promise.all([ana.launch({ definition, budget: { calls: 5 } }), ana.launch(simple())]);
    events = await Promise.all(plans.map((plan) => ana.events(plan)));
  });

  it('gives every event once, in each plan in order, whatever the size of a page', async () => {
    const found = await find({ limit: 2 });
    expect(plans.map(({ plan_id }) => found.filter((event) => event.plan_id === plan_id))).toEqual(events);
    expect(found).toHaveLength(events.flat().length);
  });

  it('finds events by trace, plan, type, actor and time', async () => {
    const [{ trace_id, plan_id }] = plans;
    expect(await find({ trace_id })).toEqual(events[0]);
    expect(await find({ plan_id, type: 'run.finished' })).toEqual([events[0].at(-1)]);
    expect(await find({ plan_id, actor: 'ana' })).toEqual(events[0].filter(({ actor }) => actor === 'ana'));
    const at = events[0].find(({ type }) => type === 'step.started').at;
    const [before, after] = [await find({ plan_id, to: at }), await find({ plan_id, from: at })];
    expect([[...before, ...after], after[0].at]).toEqual([events[0], at]);
  });

  it.each([
    ['planning', 'inline'],
    ['routing', 'widgets'],
    ['policy', 'ask'],
    ['budget', 'allow'],
  ])('finds the %s decision, with its reason and alternatives', async (kind, chosen) => {
    expect((await find({ plan_id: plans[0].plan_id, kind })).map(({ data }) => data)).toEqual([
      expect.objectContaining({ kind, chosen, reason: expect.stringMatching(/\w/), alternatives: expect.any(Array) }),
    ]);
  });

  it.each(['from=yesterday', 'to=2026-01-01T10:00:00', 'plan_id=7', 'cursor=x', 'trace=1'])(
    'refuses %s',
    async (query) => {
      const { status, body } = await ana.send('GET', `/v1/audit?${query}`);
      expect([status, body.errors[0].field]).toEqual([400, query.split('=')[0]]);
    },
  );

  it('does not pass an event that commits after later ones', async () => {
    const ben = await system.api.as('ben', ['admin'], { tenant: 'racing' });
    const plan = await ben.analyze(simple());
    const blocker = new pg.Client({ connectionString: system.info.database_url });
    await blocker.connect();
    try {
      // The rejection has its time by now, and cannot commit while this row is locked.
      await blocker.query('BEGIN');
      await blocker.query('SELECT FROM project_plan_modules WHERE plan_id = $1 FOR UPDATE', [plan.plan_id]);
      const rejecting = ben.do(plan, 'reject');
      const isSeen = async (condition) =>
        (
          await system.sql(
            `SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND ${condition}`,
          )
        ).length > 0;
      await until('the rejection to wait', () => isSeen("wait_event_type = 'Lock'"));
      const later = await ben.analyze(simple());

      let page;
      const reading = ben.get('/v1/audit').then((answer) => (page = answer));
      await until(
        'the search to wait or answer',
        async () =>
          page ?? isSeen("query LIKE '%pg_locks%' AND query_start > (SELECT max(at) FROM project_plan_events)"),
      );
      await blocker.query('ROLLBACK');
      await Promise.all([rejecting, reading]);
      expect(ids(page.items)).toEqual(ids([...(await ben.events(plan)), ...(await ben.events(later))]));
    } finally {
      await blocker.end();
    }
  });
});

describe('launchgate audit export', () => {
  it('writes the same events as JSON Lines and as SQLite, and goes on where it ended', async () => {
    const plan = await system.api.launch(simple());
    const events = await system.api.events(plan);
    const { stdout, stderr } = system.cli(['audit', 'export', '--plan', plan.plan_id]);
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual(events);

    await system.api.do(plan, 'undo');
    const [, from] = /--from (\S+)/.exec(stderr);
    expect(system.cli(['audit', 'export', '--from', from, '--out', 'rest.db']).status).toBe(0);
    const database = new sqlite.Database(system.path('rest.db'), { readOnly: true });
    const rest = database
      .all('SELECT * FROM events ORDER BY seq')
      .map((row) => ({ ...row, data: JSON.parse(row.data) }));
    const decisions = database.all('SELECT kind, chosen FROM decisions');
    database.close();
    expect([...events, ...rest]).toEqual(await system.api.events(plan));
    expectWholeChain([...events, ...rest]);
    expect(decisions).toEqual(
      rest.filter(({ type }) => type === 'decision.recorded').map(({ data: { kind, chosen } }) => ({ kind, chosen })),
    );
  });

  it('reads every page, and waits out a rate limit', async () => {
    const plan = await (await system.api.as('ana', ['requester'], { tenant: 'metered' })).analyze(simple());
    await system.sql(
      `INSERT INTO project_plan_events (plan_id, tenant, seq, id, type, at, actor, trace_id, data, hash)
       SELECT $1, 'metered', seq, $2, 'filler', '2020-01-01', 'ana', 't', '{}', 'h' FROM generate_series(101, 1600) seq`,
      [plan.plan_id, randomUUID()],
    );
    const { key, url } = await system.api.as('ben', ['auditor'], { tenant: 'metered' });
    const flags = ['--type', 'filler', '--out', 'all.jsonl'];
    expect(system.cli(['audit', 'export', ...flags], { LAUNCHGATE_URL: url, LAUNCHGATE_KEY: key }).status).toBe(0);
    const lines = readFileSync(system.path('all.jsonl'), 'utf8').trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line).seq)).toEqual(Array.from({ length: 1500 }, (_, at) => 101 + at));
  });

  it('says why it is refused, and leaves no file', async () => {
    const { key } = await system.api.as('ben', ['requester']);
    const { status, stderr } = system.cli(['audit', 'export', '--out', 'refused.db'], { LAUNCHGATE_KEY: key });
    expect([status, stderr]).toEqual([1, expect.stringContaining('needs the role auditor')]);
    expect(readdirSync(system.folder).filter((name) => name.startsWith('refused'))).toEqual([]);
  });
});

describe('a receipt', () => {
  const publicKeys = () => system.api.get('/.well-known/jwks.json');
  const verified = async (plan, query = '') =>
    verifyReceipt(await system.api.read(plan, `/receipt${query}`), await publicKeys());

  it('is signed for each run, and stays as it was', async () => {
    const plan = await system.api.analyze(inline(undoable('a')));
    const answer = async (query = '') =>
      refusal(await system.api.send('GET', `/v1/projects/${plan.plan_id}/receipt${query}`));
    expect(await answer()).toEqual([409, 'invalid_state']);
    await system.api.run(plan);
    const first = await system.api.read(plan, '/receipt');

    const undo = await system.api.do(plan, 'undo');
    await system.api.reach(await system.api.approve(undo), 'undone');
    expect(await system.api.read(plan, '/receipt?run=1')).toEqual(first);
    expect((await verified(plan, '?run=1')).digest).toBe(plan.digest);
    expect(await verified(plan)).toMatchObject({ digest: undo.digest, events: await system.api.events(plan) });
    expect(await answer('?run=3')).toEqual([404, 'not_found']);
    await expect(system.sql("UPDATE project_plan_receipts SET signature = ''")).rejects.toThrow('append-only');
  });

  it('is signed for a run that failed or was cancelled, too', async () => {
    const failing = (on_failure) => inline(step('a', 'make', { script: ['error'] }, { on_failure }));
    const [failed, paused] = await Promise.all(['fail', 'pause'].map((each) => system.api.launch(failing(each))));
    await system.api.do(paused, 'cancel');
    const ends = await Promise.all(
      [failed, paused].map(async (plan) => (await verified(plan)).events.at(-1).data.status),
    );
    expect(ends).toEqual(['failed', 'cancelled']);
  });

  it('verifies offline after the signing key has changed, and not once edited', async () => {
    const launched = async () => system.api.read(await system.api.launch(simple()), '/receipt');
    const old = await launched();
    expect(system.cli(['receipt', 'rotate-key']).status).toBe(0);
    const [fresh, keys] = [await launched(), await publicKeys()];
    expect(keys.keys.map(({ kid }) => kid)).toEqual(
      [fresh, old].map(({ signature }) => decodeProtectedHeader(signature).kid),
    );
    expect((await verifyReceipt(fresh, keys)).plan_id).toBe(fresh.manifest.plan_id);

    system.write('jwks.json', JSON.stringify(keys));
    const verify = (receipt) => {
      system.write('receipt.json', JSON.stringify(receipt));
      return system.cli(['receipt', 'verify', 'receipt.json', '--jwks', 'jwks.json'], { DATABASE_URL: '' });
    };
    expect(verify(old)).toMatchObject({ status: 0, stdout: expect.stringMatching(/approved by +admin/) });
    expect(verify({ ...old, events: old.events.toSpliced(2, 1) })).toMatchObject({
      status: 1,
      stderr: 'receipt.json: event 3 was dropped\n',
    });

    const stored = await system.sql('SELECT public_key, ciphertext FROM signing_keys ORDER BY created_at DESC');
    expect(stored.map(({ ciphertext }) => ciphertext)).toEqual([expect.stringMatching(/^v1(\.[\w-]+){3}$/), null]);
    expect([...stored.map(({ public_key }) => public_key), ...keys.keys].filter((key) => 'd' in key)).toEqual([]);
  });
});
