import { resolve } from 'node:path';
import { Command } from 'commander';
import { placedText, revokeKeysOption } from './holds.js';
import { dataDirOption, withServingOptions, type ServingFlags } from './serving.js';

type Flags = ServingFlags & { yes?: boolean; revokeKeys?: boolean; withoutSecrets?: boolean };

const YES = ['-y, --yes', 'install what is missing without asking'] as const;

const LACKS = `It does not hold these. Keep them too, and the first apart from it:
  - the secret key (LAUNCHGATE_SECRET_KEY, or keys.json in the data folder). Without it, stored secrets are lost
  - the configuration file, and your capsules
  - the rest of the data folder: local sites, git worktrees, and host-queue, which ties steps to them`;

export function backupCommand(): Command {
  return new Command('backup')
    .description(
      "write the database at DATABASE_URL, or else the data folder's, to a file; the service may run meanwhile",
    )
    .argument('[file]', 'default: launchgate-<time>.dump')
    .addOption(dataDirOption())
    .option(...YES)
    .action(async (named: string | undefined, { dataDir, yes }: Flags) => {
      const { backUp } = await import('../app/backup/backup.js');
      const file = resolve(named ?? `launchgate-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}.dump`);
      const bytes = await backUp(file, { dataDir: resolve(dataDir), env: process.env, yes });
      console.log(file);
      console.error(`Backed up ${Math.ceil(bytes / 1024)} KiB. ${LACKS}`);
    });
}

export function restoreCommand(): Command {
  return withServingOptions(new Command('restore'))
    .description(
      "load a backup into the unused database at DATABASE_URL, or else the data folder's, and hold its unfinished plans",
    )
    .argument('<file>', 'from `launchgate backup`, or from `pg_dump --format=custom`')
    .addOption(revokeKeysOption())
    .option('--without-secrets', 'go on although the key of stored secrets is lost')
    .option(...YES)
    .action(async (file: string, flags: Flags) => {
      const { restore } = await import('../app/backup/restore.js');
      const placed = await restore(resolve(file), { ...flags, dataDir: resolve(flags.dataDir), env: process.env });
      console.log(`Restored ${file}.\n${placedText(placed, flags)}`);
    });
}
