import { Command } from 'commander';
import { withServingOptions } from './serving.js';

export function migrateCommand(): Command {
  return withServingOptions(new Command('migrate'))
    .description('bring the database at DATABASE_URL up to date')
    .action(async () => {
      const { runMigrations } = await import('../app/maintenance.js');
      const ran = await runMigrations(process.env);
      console.log(ran.length > 0 ? ran.map((name) => `Ran ${name}`).join('\n') : 'The database is up to date.');
    });
}
