import type { MigrationInterface, QueryRunner } from 'typeorm';

const WORKER_HOSTS = `
CREATE TABLE worker_hosts (
  task_queue text PRIMARY KEY,
  first_seen_at timestamptz NOT NULL,
  last_seen_at timestamptz NOT NULL
);

CREATE INDEX project_plan_runs_queued ON project_plan_runs (tenant, approved_at) WHERE state = 'queued';
`;

export class WorkerHosts1798509600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(WORKER_HOSTS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
