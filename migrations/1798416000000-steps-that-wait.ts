import type { MigrationInterface, QueryRunner } from 'typeorm';

const STEPS_THAT_WAIT = `
ALTER TABLE project_plan_tasks
  ADD COLUMN task_queue text,
  ADD COLUMN waits_for text,
  ADD COLUMN question json,
  ADD COLUMN reply json,
  ADD COLUMN progress json,
  ADD COLUMN call_audit_id uuid;
DROP INDEX project_plan_tasks_open;
CREATE INDEX project_plan_tasks_open ON project_plan_tasks (plan_id, run, state)
  WHERE state IN ('ready', 'running', 'checking', 'asking', 'waiting', 'unknown', 'paused', 'failed');
`;

export class StepsThatWait1798416000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(STEPS_THAT_WAIT);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
