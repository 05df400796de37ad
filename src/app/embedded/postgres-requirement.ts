import { readdir, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { unpackedLibraries } from '../../platform/host/debian-unpack.js';
import { findPrograms } from '../../platform/host/find-program.js';
import { locate, type Installed, type Requirement } from '../../platform/host/requirement.js';
import { runProgram } from '../../platform/host/run-program.js';

export interface PostgresPrograms {
  postgres: string;
  initdb: string;
  env: NodeJS.ProcessEnv;
}

const OLDEST_VERSION = 14;
const NEW_INSTALL_VERSION = 17;

/** A cluster opens only under the major version that made it. With no `version`, any recent one will do. */
export function postgresRequirement(version?: number): Requirement<PostgresPrograms> {
  const wanted = version ?? NEW_INSTALL_VERSION;
  const anyVersion: Requirement<PostgresPrograms> = {
    id: 'postgres',
    title: 'PostgreSQL',
    find: (installed) => findPostgres(installed, version),
    sources: [
      { via: 'conda', packages: [`postgresql=${wanted}`] },
      { via: 'debian-unpack', packages: [version ? `postgresql-${version}` : 'postgresql'], withDependencies: true },
      { via: 'brew', packages: [`postgresql@${wanted}`] },
    ],
    otherwise: 'Or set DATABASE_URL to a PostgreSQL server of your own.',
  };
  if (!version) return anyVersion;
  return {
    ...anyVersion,
    // A folder of its own: installing this version must not replace the one that another data folder uses.
    id: `postgres-${version}`,
    title: `PostgreSQL ${version} (the version that made this data folder)`,
    find: async (installed) => (await locate(anyVersion)) ?? findPostgres(installed, version),
  };
}

async function findPostgres({ conda, debian }: Installed, version?: number): Promise<PostgresPrograms | undefined> {
  const unpacked = debian ? await binFolders(join(debian, 'usr/lib/postgresql'), '') : [];
  const folders = [
    conda && join(conda, 'bin'),
    ...unpacked,
    ...(await binFolders('/usr/lib/postgresql', '')),
    ...(await binFolders('/usr', 'pgsql-')),
    ...(await binFolders('/opt/homebrew/opt', 'postgresql')),
    ...(await binFolders('/usr/local/opt', 'postgresql')),
    ...(await binFolders('/home/linuxbrew/.linuxbrew/opt', 'postgresql')),
  ];
  for (const postgres of await findPrograms('postgres', { folders, forServer: true })) {
    const env = debian && unpacked.includes(dirname(postgres)) ? await unpackedLibraries(debian) : {};
    const banner = await runProgram(postgres, ['--version'], { asServer: true, env }).catch(() => '');
    const major = Number(/\(PostgreSQL\) (\d+)/.exec(banner)?.[1]);
    if (version ? major === version : major >= OLDEST_VERSION) {
      return { postgres, initdb: join(dirname(await realpath(postgres)), 'initdb'), env };
    }
  }
  return undefined;
}

/** Where packages keep several versions side by side; the newest comes first. */
async function binFolders(parent: string, prefix: string): Promise<string[]> {
  const names = await readdir(parent).catch((): string[] => []);
  return names
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin'));
}
