import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * With two indexes that begin with a plan and a run, Postgres may take the wrong one, and pass over a whole run to find
 * a step. In byte order the members of a for_each lie together in the primary key, so that one does for both.
 */
const STEPS_BY_KEY = `
DROP INDEX project_plan_tasks_by_name;
ALTER TABLE project_plan_tasks ALTER COLUMN id TYPE text COLLATE "C";
`;

export class StepsByKey1798502400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(STEPS_BY_KEY);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
