import type { Command } from '../../src/platform/host/run-program.js';
import { need } from '../../src/platform/host/set-up.js';
import { coreRequirement, mariadbRequirement, phpRequirement } from './requirements.js';
import { scriptsDigest } from './site-files.js';

export interface Programs {
  php: Command;
  mariadb: Command;
  /** The folder of WordPress's code, which all sites share. */
  core: string;
  scriptsDigest: string;
}

export async function findPrograms(): Promise<Programs> {
  const [php, mariadb, core] = await Promise.all([
    need(phpRequirement),
    need(mariadbRequirement),
    need(coreRequirement),
  ]);
  return { php, mariadb, core, scriptsDigest: await scriptsDigest() };
}
