import type { MigrationInterface, QueryRunner } from 'typeorm';

export class QuickSteps1798498800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE project_plan_tasks ADD COLUMN is_quick boolean NOT NULL DEFAULT false');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
