import { open } from 'node:fs/promises';
import { devNull } from 'node:os';
import { MIGRATIONS } from '../../../migrations/index.js';
import { messageOf } from '../../domain/refusal.js';
import { runProgram } from '../../platform/host/run-program.js';
import type { PostgresTools } from './postgres-tools.js';

const MAGIC = 'PGDMP';

/** Needs no database, so the commonest mistakes are refused before one is started. */
export async function assertArchive(file: string): Promise<void> {
  const start = await firstBytes(file).catch((cause: unknown) => {
    throw new Error(`Cannot read ${file}: ${messageOf(cause)}`, { cause });
  });
  if (start === MAGIC) return;
  throw new Error(
    `${file} is not a backup: it was made neither by \`launchgate backup\` nor by \`pg_dump --format=custom\`. ` +
      'Load any other kind of dump yourself, then run `launchgate holds place`.',
  );
}

export interface Contents {
  migrations: string[];
  /** How its secrets' ciphertexts start, which names their keys. */
  sealedWith: Set<string>;
}

/** Reads the whole archive, and refuses one that this version cannot restore. */
export async function examineArchive({ pg_restore, env }: PostgresTools, file: string): Promise<Contents> {
  const read = (...flags: string[]): Promise<string> => runProgram(pg_restore, [...flags, file], { env });
  await read(`--file=${devNull}`).catch((cause: unknown) => {
    const isNewer = /unsupported version/.test(messageOf(cause));
    const fault = isNewer
      ? "was made by a newer pg_dump than this Postgres's. Restore it into a Postgres of that version"
      : 'is damaged or cut short. Use another backup';
    throw new Error(`${file} ${fault}. Nothing was changed.\n${messageOf(cause)}`, { cause });
  });

  const rowsOf = (...tables: string[]): Promise<string> =>
    read('--data-only', '--file=-', ...tables.map((table) => `--table=${table}`));
  const ran = [...(await rowsOf('migrations')).matchAll(/^\d+\t\d+\t(\w+)$/gm)].map(([, name = '']) => name);
  if (!MIGRATIONS.some(({ name }) => ran.includes(name)))
    throw new Error(`${file} is a dump of some other database, not of Launchgate's.`);
  const unknown = ran.filter((name) => !MIGRATIONS.some((migration) => migration.name === name));
  if (unknown.length > 0)
    throw new Error(
      `${file} was made by a newer Launchgate: it has the migration ${unknown[0]}. Upgrade, then restore it.`,
    );
  const sealed = await rowsOf('project_plan_secrets', 'schedules');
  return { migrations: ran, sealedWith: new Set(sealed.match(/(?<=\t)v1\.[0-9a-f]{12}\./g)) };
}

async function firstBytes(file: string): Promise<string> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(MAGIC.length)).finally(() => handle.close());
  return buffer.toString('latin1');
}
