import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Core } from '../../dist/src/app/core.js';
import { SCHEMA } from '../../dist/src/app/schema.js';
import { readInputs, readSituation } from '../../dist/src/calls/situation.js';
import { StepBook } from '../../dist/src/calls/step-book.js';
import { StepPlaces } from '../../dist/src/calls/step-places.js';
import { StepRunner } from '../../dist/src/calls/step-runner.js';
import { ToolCaller } from '../../dist/src/calls/tool-caller.js';
import { loadConfig } from '../../dist/src/platform/config/load-config.js';
import { openDatabase, persist } from '../../dist/src/platform/database.js';
import { createLogger } from '../../dist/src/platform/log.js';
import { loadSettings } from '../../dist/src/platform/settings.js';
import { Transactions, write } from '../../dist/src/platform/transactions.js';
import { Surveyor } from '../../dist/src/runs/surveyor.js';
import { expectWholeChain, inline, step, unique } from '../support/plans.js';
import { useSystem } from '../support/system.js';

const log = createLogger({ LAUNCHGATE_LOG_LEVEL: 'silent' });
const system = useSystem({ worker: false });
/** With one connection, so that what a test prepares is there for its next statement. */
let database;
let transactions;
/** The statements of each round trip. */
const trips = [];

beforeAll(async () => {
  database = await openDatabase(system.info.database_url, SCHEMA, log, 1);
  transactions = new Transactions(database, true);
  const watched = new WeakSet();
  database.driver.master.on('acquire', (client) => {
    if (watched.has(client)) return;
    watched.add(client);
    const query = client.query.bind(client);
    client.query = (sent, ...rest) => {
      trips.push(sent.statements?.map(({ text }) => text) ?? [sent]);
      return query(sent, ...rest);
    };
  });
});
afterAll(() => database.destroy());

/** Notices that are gathered go by the clock, and belong to no step. */
async function tripsOf(work) {
  trips.length = 0;
  await work();
  return trips.filter((texts) => !texts.at(-1).includes('pg_notify'));
}

describe('a transaction', () => {
  async function newTable() {
    const name = unique('t').replace('-', '_');
    await system.sql(`CREATE TABLE ${name} (n integer PRIMARY KEY)`);
    return {
      name,
      add: (sql, n) => write(sql, `INSERT INTO ${name} VALUES ($1)`, [n]),
      rows: () => system.sql(`SELECT * FROM ${name} ORDER BY n`),
    };
  }
  const prepared = async () => (await database.query('SELECT FROM pg_prepared_statements')).length;

  it('takes one round trip for what it reads together, and one for all that it writes', async () => {
    const table = await newTable();
    const sent = await tripsOf(() =>
      transactions.atomically(async (sql) => {
        const read = await Promise.all([1, 2].map((n) => sql.query('SELECT $1::int AS n', [n])));
        for (const [{ n }] of read) await table.add(sql, n);
      }),
    );
    expect([sent.length, await table.rows()]).toEqual([2, [{ n: 1 }, { n: 2 }]]);
  });

  it('reads what it has written, and gives back what TypeORM would', async () => {
    const table = await newTable();
    const values = [new Date(1234), { text: 'é"\\' }, ['a,b', null], Buffer.from([0, 255]), null];
    const echo = 'SELECT $1::timestamptz AS a, $2::json AS b, $3::text[] AS c, $4::bytea AS d, $5::int AS e';
    const [updated, echoed] = await transactions.atomically(async (sql) => {
      await table.add(sql, 1);
      return Promise.all([sql.query(`UPDATE ${table.name} SET n = 2 RETURNING n`), sql.query(echo, values)]);
    });
    expect([updated, echoed]).toEqual([[[{ n: 2 }], 1], await database.query(echo, values)]);
  });

  it.each([
    ['a write fails', (sql, table) => table.add(sql, 1), 'duplicate key'],
    ['its work throws', () => Promise.reject(new Error('refused')), 'refused'],
    ['its work ignores an error', (sql) => sql.query('SELECT 1 / 0').catch(() => undefined), 'division by zero'],
    ['a value cannot be sent', (sql, table) => table.add(sql, { n: 1n }), 'BigInt'],
  ])('commits nothing when %s', async (_, fail, message) => {
    const table = await newTable();
    const failing = transactions.atomically(async (sql) => {
      await table.add(sql, 1);
      await sql.query('SELECT 1');
      await fail(sql, table);
      await table.add(sql, 2);
    });
    await expect(failing).rejects.toThrow(message);
    await transactions.atomically((sql) => table.add(sql, 3));
    expect(await table.rows()).toEqual([{ n: 3 }]);
  });

  it('refuses a statement once it has ended', async () => {
    const sql = await transactions.atomically(async (sql) => sql);
    await expect(sql.query('SELECT 1')).rejects.toThrow('the transaction has ended');
  });

  it('is made again, and only once, when its connection breaks before the commit', async () => {
    const table = await newTable();
    let tries = 0;
    await persist(log, () =>
      transactions.atomically(async (sql) => {
        await table.add(sql, ++tries);
        const [{ pid }] = await sql.query('SELECT pg_backend_pid() AS pid');
        if (tries === 1) await system.sql('SELECT pg_terminate_backend($1, 10000)', [pid]);
      }),
    );
    expect(await table.rows()).toEqual([{ n: 2 }]);
  });

  it.each([
    ['a migration adds a column to', (name) => `ALTER TABLE ${name} ADD more text`, { n: 2, more: null }],
    ['its session loses', () => 'DEALLOCATE ALL', { n: 2 }],
  ])('goes on when %s what it has prepared', async (_, statementFor, row) => {
    const table = await newTable();
    const addAndRead = (n) =>
      transactions.atomically(async (sql) => {
        await table.add(sql, n);
        return sql.query(`SELECT * FROM ${table.name} WHERE n = $1`, [n]);
      });
    await addAndRead(1);
    await database.query(statementFor(table.name));
    expect(await addAndRead(2)).toEqual([row]);
  });

  it('prepares nothing where that is switched off, and otherwise a bounded number', async () => {
    const readMany = async (by) => {
      for (let n = 0; n < 300; n++)
        expect(await by.loosely((sql) => sql.query(`SELECT ${n} AS "${n}"`))).toEqual([{ [n]: n }]);
      return prepared();
    };
    const before = await prepared();
    expect(await readMany(new Transactions(database, false))).toBe(before);
    // All were closed at 256, and the settings of a transaction then prepared again.
    expect(await readMany(transactions)).toBe(before + 300 - 256 + 1);
  });

  it('leaves the planning of other queries as it was', async () => {
    await transactions.atomically((sql) => sql.query('SELECT 1'));
    await transactions.loosely((sql) => sql.query('SELECT 1'));
    const settings = "SELECT current_setting('plan_cache_mode') AS mode, current_setting('enable_seqscan') AS scans";
    expect(await database.query(settings)).toEqual([{ mode: 'auto', scans: 'on' }]);
  });
});

describe('a step', () => {
  let core;
  let steps;
  beforeAll(() => {
    const { database_url, temporal_address } = system.info;
    const env = { ...process.env, DATABASE_URL: database_url, TEMPORAL_ADDRESS: temporal_address };
    const config = loadConfig(system.path('launchgate.json'), env);
    core = new Core(loadSettings(env, system.path('data')), config, database, system.path('data'), log);
    const book = new StepBook(core.plans, config, log);
    steps = new StepRunner(core.plans, book, new ToolCaller(core.registry), new StepPlaces(10, () => 10), log);
  });
  afterAll(() => core.registry.stop());

  /** A started run of steps that each read the one before, and the function that makes one of them. */
  async function startRow(count) {
    const row = Array.from({ length: count }, (_, at) =>
      step(`s${at}`, 'echo', { n: at === 0 ? 1 : `\${{ steps.s${at - 1}.n + 1 }}` }),
    );
    const plan = await system.api.approve(await system.api.analyze(inline(...row)));
    const key = { plan_id: plan.plan_id, run: 1 };
    await new Surveyor(core.plans, core.config).survey(key, plan.run.workflow_id, 0);
    return { plan, make: (at, by = plan.run.workflow_id) => steps.run({ ...key, id: `main.s${at}` }, by) };
  }

  it('takes five round trips and two commits, when it follows at once on the step before', async () => {
    const { plan, make } = await startRow(3);
    await make(0);
    const sent = await tripsOf(() => make(1));
    await make(2);

    expect([sent.length, sent.flat().length]).toEqual([5, 22]);
    expect(sent.flat().filter((text) => text === 'COMMIT')).toHaveLength(2);
    expect(system.calls(plan).map(({ args }) => args.n)).toEqual([1, 2, 3]);
    expectWholeChain(await system.api.events(plan));
  });

  it('is not called when its run was cancelled after the step before had freed it', async () => {
    const { plan, make } = await startRow(2);
    await make(0);
    const key = { plan_id: plan.plan_id, run: 1, id: 'main.s1' };
    const seen = await steps.book.situations.of(key);
    await system.api.do(plan, 'cancel');
    steps.book.situations.remember(seen);
    expect(await make(1)).toMatchObject({ is_over: true, status: 'cancelled' });
    expect(system.calls(plan)).toHaveLength(1);
  });

  it('is made only for the workflow that is in charge, which an old read cannot end', async () => {
    const { plan, make } = await startRow(2);
    const key = { plan_id: plan.plan_id, run: 1, id: 'main.s1' };
    await make(0);
    await system.sql("UPDATE project_plan_runs SET state = 'interrupted' WHERE plan_id = $1", [plan.plan_id]);
    const whileHeld = await readSituation(database.manager, key);
    const { workflow_id: successor } = (await system.api.do(plan, 'resume')).run;

    const toSurvey = { due: [], look_again: true, is_over: false };
    steps.book.situations.remember(whileHeld);
    expect(await make(1, successor)).toMatchObject(toSurvey);
    expect(await make(1, plan.run.workflow_id)).toMatchObject(toSurvey);
    expect(system.calls(plan)).toHaveLength(1);
    expect(await make(1, successor)).toMatchObject({ is_over: true, status: 'completed' });
  });

  it('looks up its rows by key, though its statements were planned while every run had one step', async () => {
    for (let runs = 0; runs < 3; runs++) await (await startRow(1)).make(0);
    await system.sql('ANALYZE');
    await (await startRow(2)).make(0);
    const { plan, make } = await startRow(150);
    await make(0);

    const key = { plan_id: plan.plan_id, run: 1, id: 'main.s1' };
    const counts =
      "SELECT sum(pg_stat_get_xact_tuples_returned(oid))::int AS n FROM pg_class WHERE relname ^@ 'project_'";
    let rowsRead;
    const { due } = await steps.book.write(key, async ({ sql }, ledger, task) => {
      const [before] = await sql.query(counts);
      await readInputs(sql, await readSituation(sql, key));
      await ledger.move(task, { state: 'skipped', tries: task.tries });
      rowsRead = (await sql.query(counts))[0].n - before.n;
    });
    expect(due.map(({ id }) => id)).toEqual(['main.s2']);
    expect(rowsRead).toBeGreaterThan(0);
    expect(rowsRead).toBeLessThan(75);
  });
});
