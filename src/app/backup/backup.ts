import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import type { DataSource } from 'typeorm';
import { messageOf } from '../../domain/refusal.js';
import { runProgram } from '../../platform/host/run-program.js';
import { need, setUp } from '../../platform/host/set-up.js';
import { databaseUrlOf } from '../../platform/settings.js';
import { withDatabase } from '../maintenance.js';
import { libpqTarget, postgresTools, type PostgresTools } from './postgres-tools.js';
import { reachDatabase, type Place } from './reach-database.js';

/** Dumps the database as it is at one moment, while the service runs. Returns the file's size. */
export async function backUp(file: string, place: Place): Promise<number> {
  if (existsSync(file)) throw new Error(`${file} exists, and a backup overwrites nothing. Choose another name.`);
  return reachDatabase(place, async (env) => {
    const tools = await withDatabase(env, async (database) => {
      if (!(await hasOurTables(database))) throw new Error("That database is not Launchgate's. Check DATABASE_URL.");
      return toolsFor(database, place);
    });
    // Under another name until it is whole, and private from its first byte.
    const draft = `${file}.${randomUUID()}.partial`;
    await writeFile(draft, '', { mode: 0o600 }).catch((cause: unknown) => {
      throw new Error(`Cannot write ${file}: ${messageOf(cause)}`, { cause });
    });
    try {
      const target = libpqTarget(databaseUrlOf(env));
      const flags = ['--format=custom', '--no-password', `--file=${draft}`, `--dbname=${target.dbname}`];
      await runProgram(tools.pg_dump, flags, { env: { ...tools.env, ...target.env } });
      await rename(draft, file);
    } finally {
      await rm(draft, { force: true });
    }
    return (await stat(file)).size;
  });
}

export async function hasOurTables(database: DataSource): Promise<boolean> {
  const [{ found }] = await database.query<[{ found: boolean }]>(
    "SELECT to_regclass('project_plans') IS NOT NULL AS found",
  );
  return found;
}

export async function toolsFor(database: DataSource, { yes }: Place): Promise<PostgresTools> {
  const [{ major }] = await database.query<[{ major: number }]>(
    "SELECT current_setting('server_version_num')::int / 10000 AS major",
  );
  await setUp([postgresTools(major)], { yes });
  return need(postgresTools(major));
}
