import type { MigrationInterface, QueryRunner } from 'typeorm';

const SCHEDULES = `
CREATE TABLE schedules (
  id uuid NOT NULL,
  tenant text NOT NULL,
  name text NOT NULL,
  definition json NOT NULL,
  sealed_answers text,
  owner text NOT NULL,
  credential text NOT NULL,
  readers text[],
  paused boolean NOT NULL,
  timed_since timestamptz NOT NULL,
  synced_for timestamptz,
  sync_error text,
  sync_at timestamptz,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL,
  updated_by text NOT NULL,
  deleted_at timestamptz,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX schedules_by_name ON schedules (tenant, name, owner) WHERE deleted_at IS NULL;
CREATE INDEX schedules_to_sync ON schedules (sync_at) WHERE sync_at IS NOT NULL;

CREATE TABLE schedule_firings (
  id uuid NOT NULL,
  schedule_id uuid NOT NULL REFERENCES schedules (id),
  tenant text NOT NULL,
  key text NOT NULL,
  due_at timestamptz NOT NULL,
  triggered_by text,
  outcome text NOT NULL,
  reason text,
  plan_id uuid REFERENCES project_plans (id) ON DELETE SET NULL,
  try_at timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX schedule_firings_once ON schedule_firings (schedule_id, key);
CREATE INDEX schedule_firings_newest ON schedule_firings (schedule_id, due_at, id);
CREATE INDEX schedule_firings_by_plan ON schedule_firings (plan_id);
CREATE INDEX schedule_firings_due ON schedule_firings (due_at) WHERE outcome = 'due';
`;

export class Schedules1798426800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(SCHEDULES);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
