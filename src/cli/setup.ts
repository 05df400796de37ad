import { Command } from 'commander';
import { defaultDataDir } from '../platform/host/data-dir.js';

export function setupCommand(): Command {
  return new Command('setup')
    .description('install what dev and the built-in tools need and this machine lacks')
    .option('--data-dir <folder>', 'install the PostgreSQL version that made this data folder', defaultDataDir())
    .option('--tools-only', 'leave out PostgreSQL and Temporal, as for a machine that runs only a worker')
    .option('-y, --yes', 'install without asking')
    .action(async ({ dataDir, toolsOnly, yes }: { dataDir: string; toolsOnly?: boolean; yes?: boolean }) => {
      const [{ setUp }, { embeddedRequirements }, { builtInRequirements }] = await Promise.all([
        import('../platform/host/set-up.js'),
        import('../app/embedded/embedded-services.js'),
        import('../../tools/requirements.js'),
      ]);
      const servers = toolsOnly ? [] : await embeddedRequirements(dataDir, process.env);
      const requirements = [...servers, ...builtInRequirements];
      await setUp(requirements, { yes });
      process.stdout.write(`Installed: ${requirements.map(({ title }) => title).join(', ')}.\n`);
    });
}
