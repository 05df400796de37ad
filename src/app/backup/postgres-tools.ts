import { dirname, join } from 'node:path';
import pg from 'pg';
import { inherited } from '../../platform/host/child-environment.js';
import { findPrograms } from '../../platform/host/find-program.js';
import type { Requirement } from '../../platform/host/requirement.js';
import { locate } from '../../platform/host/requirement.js';
import { runProgram } from '../../platform/host/run-program.js';
import { postgresRequirement } from '../embedded/postgres-requirement.js';
import { unpackedLibraries } from '../../platform/host/debian-unpack.js';

const NO_HOST = 'no-host.invalid';

export interface PostgresTools {
  pg_dump: string;
  pg_restore: string;
  env: NodeJS.ProcessEnv;
}

/** Of the server's own major version: an older pg_dump refuses it, and a newer pg_restore sends it settings that it lacks. */
export function postgresTools(version: number): Requirement<PostgresTools> {
  return {
    id: `postgres-client-${version}`,
    title: `pg_dump and pg_restore ${version}`,
    async find({ conda, debian }) {
      const server = await locate(postgresRequirement(version));
      const own = `usr/lib/postgresql/${version}/bin`;
      const folders = [
        server && dirname(server.initdb),
        `/${own}`,
        conda && join(conda, 'bin'),
        debian && join(debian, own),
      ];
      for (const pg_dump of await findPrograms('pg_dump', { folders })) {
        const libraries = debian && pg_dump.startsWith(debian) ? await unpackedLibraries(debian) : server?.env;
        const env = { ...inherited(['PG*', 'KRB5*']), ...libraries };
        const banner = await runProgram(pg_dump, ['--version'], { env }).catch(() => '');
        if (Number(/\(PostgreSQL\) (\d+)/.exec(banner)?.[1]) === version)
          return { pg_dump, pg_restore: join(dirname(pg_dump), 'pg_restore'), env };
      }
      return undefined;
    },
    sources: [
      { via: 'conda', packages: [`postgresql=${version}`] },
      { via: 'debian-unpack', packages: [`postgresql-client-${version}`], withDependencies: true },
      { via: 'brew', packages: [`postgresql@${version}`] },
    ],
    otherwise: 'Or put them on PATH.',
  };
}

/** The address as those programs take it. The password goes in the environment, where no list of processes shows it. */
export function libpqTarget(databaseUrl: string): { dbname: string; env: NodeJS.ProcessEnv } {
  // An address with a user and no host, as for a socket, is no URL until it has one.
  const address = URL.canParse(databaseUrl) ? databaseUrl : databaseUrl.replace('@/', `@${NO_HOST}/`);
  if (!URL.canParse(address))
    throw new Error(
      'DATABASE_URL must have the form postgres://user:password@host/database for a backup or a restore.',
    );
  const url = new URL(address);
  // As the service reads it: the driver takes a bare `%`, for one.
  const { password } = new pg.Client(databaseUrl);
  url.password = '';
  // The last two are known only to Node's driver. libpq reads no `+` as a space, so the rest stays as it was typed.
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((pair) => !/^(password|uselibpqcompat)=/.test(pair))
    .map((pair) => (pair === 'sslmode=no-verify' ? 'sslmode=require' : pair))
    .join('&');
  return { dbname: url.href.replace(NO_HOST, ''), env: password ? { PGPASSWORD: password } : {} };
}
