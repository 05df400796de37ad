import type { MigrationInterface, QueryRunner } from 'typeorm';

/** The service notifies by itself, once for many commits. */
export class GatheredNotices1798502460000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TRIGGER announce ON project_plan_events; DROP FUNCTION launchgate_announce_events()');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
