import { Command } from 'commander';
import { withServingOptions, type ServingFlags } from './serving.js';

export function secretsCommand(): Command {
  const rotate = withServingOptions(new Command('rotate'))
    .description('encrypt every stored secret with LAUNCHGATE_SECRET_KEY, reading with LAUNCHGATE_OLD_SECRET_KEYS')
    .action(async ({ dataDir }: ServingFlags) => {
      const { rotateSecrets } = await import('../app/maintenance.js');
      console.log(`Secrets encrypted anew: ${await rotateSecrets(process.env, dataDir)}. None needs an old key now.`);
    });
  return new Command('secrets').description('manage stored secrets').addCommand(rotate);
}
