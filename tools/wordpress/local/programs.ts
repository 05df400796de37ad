import type { Command } from '../../../src/platform/host/run-program.js';
import { need } from '../../../src/platform/host/set-up.js';
import { digestOf } from '../../website/text-files.js';
import { coreRequirement, mariadbRequirement, phpRequirement, THEMES } from '../requirements.js';
import { siteCode } from '../site-code.js';

export interface Programs {
  php: Command;
  mariadb: Command;
  /** The folder of WordPress's code, which all sites share. */
  core: string;
  /** Changes when a release changes the PHP that is copied into each site. */
  scriptsDigest: string;
}

export async function findPrograms(): Promise<Programs> {
  const [php, mariadb, core] = await Promise.all([
    need(phpRequirement),
    need(mariadbRequirement),
    need(coreRequirement),
  ]);
  return { php, mariadb, core, scriptsDigest: digestOf(await siteCode('local', THEMES)) };
}
