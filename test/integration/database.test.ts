import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { SCHEMA } from '../../dist/src/app/schema.js';
import { migrate, openDatabase, persist } from '../../dist/src/platform/database.js';
import { createLogger } from '../../dist/src/platform/log.js';
import { expectWholeChain, inline, step } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const log = createLogger({ LAUNCHGATE_LOG_LEVEL: 'silent' });
const system = useSystem();
let database;
beforeAll(async () => void (database = await openDatabase(system.info.database_url, SCHEMA, log)));
afterAll(() => database.destroy());

describe('the migrations', () => {
  const drift = async () => (await database.driver.createSchemaBuilder().log()).upQueries.map(({ query }) => query);

  it('make exactly the tables that the entities describe', async () => {
    expect(await drift()).toEqual([]);
  });

  it('index the text of plans, and do without for an account that may not add pg_trgm', async () => {
    await system.sql("CREATE ROLE modest LOGIN PASSWORD 'modest'");
    await system.sql('CREATE DATABASE modest');
    const url = Object.assign(new URL(system.info.database_url), { pathname: '/modest' });
    const owner = await openDatabase(url.href, SCHEMA, log);
    await owner.query('GRANT CREATE ON SCHEMA public TO modest').finally(() => owner.destroy());
    const modest = await openDatabase(Object.assign(url, { username: 'modest', password: 'modest' }).href, SCHEMA, log);
    try {
      await migrate(modest);
      const isIndexed = async (sql) =>
        (await sql.query("SELECT to_regclass('project_plans_by_text') AS it"))[0].it !== null;
      expect([await isIndexed(database), await isIndexed(modest)]).toEqual([true, false]);
    } finally {
      await modest.destroy();
      await system.sql('DROP DATABASE modest WITH (FORCE)');
      await system.sql('DROP ROLE modest');
    }
  });

  it('would be caught leaving a column that no entity has', async () => {
    await system.sql('ALTER TABLE project_plan_waits ADD stray integer');
    try {
      expect(await drift()).toContainEqual(expect.stringContaining('"stray"'));
    } finally {
      await system.sql('ALTER TABLE project_plan_waits DROP stray');
    }
  });
});

describe.each(['project_plan_events', 'project_plan_revisions'])('%s', (table) => {
  let plan;
  beforeAll(async () => void (plan = await system.api.launch(inline(step('a', 'make')))));

  it.each([`UPDATE ${table} SET tenant = 'other'`, `DELETE FROM ${table}`, `TRUNCATE ${table} CASCADE`])(
    'refuses even a superuser: %s',
    async (statement) => {
      await expect(system.sql(statement)).rejects.toThrow('is append-only');
      expectWholeChain(await system.api.events(plan));
    },
  );

  it('loses rows only with a whole plan, and only with a finished one', async () => {
    const remove = ({ plan_id }) => system.sql('DELETE FROM project_plans WHERE id = $1', [plan_id]);
    const unfinished = await system.api.analyze(inline(step('a', 'make')));
    await expect(remove(unfinished)).rejects.toThrow('only a finished plan can be deleted');
    await remove(plan);
    expect(await system.sql(`SELECT FROM ${table} WHERE plan_id = $1`, [plan.plan_id])).toEqual([]);
  });
});

describe('a write that must not be lost', () => {
  const cut = (pid) => system.sql('SELECT pg_terminate_backend($1)', [pid]);
  const cutAndNoticed = async (sql, pid) => {
    await cut(pid);
    await until('the connection to be given up', () => sql.queryRunner.isReleased);
  };

  it.each([
    ['during a statement', (sql, pid) => Promise.all([sql.query('SELECT pg_sleep(30)'), cut(pid)])],
    ['between two statements', (sql, pid) => cutAndNoticed(sql, pid).then(() => sql.query('SELECT 1'))],
    ['before the commit', cutAndNoticed],
  ])('is made again when its connection breaks %s', async (_, breakIt) => {
    let tries = 0;
    await persist(log, () =>
      database.transaction(async (sql) => {
        const [{ pid }] = await sql.query('SELECT pg_backend_pid() AS pid');
        if (++tries === 1) await breakIt(sql, pid);
      }),
    );
    expect(tries).toBe(2);
  });

  it('is not lost with its process when a connection breaks as it leaves the pool', async () => {
    const client = await database.driver.master.connect();
    const ended = new Promise((resolve) => client.once('end', resolve));
    await cut(client.processID);
    await ended;
    await expect(client.query('SELECT 1')).rejects.toThrow('not queryable');
    client.release(true);
  });

  it('is not made again after an error that would only recur', async () => {
    await expect(persist(log, () => database.query('SELECT timeout FROM project_plans'))).rejects.toThrow('"timeout"');
  });
});
