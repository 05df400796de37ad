import type { MigrationInterface, QueryRunner } from 'typeorm';

const DIAGRAMS = `
CREATE TABLE diagram_versions (
  tenant text NOT NULL,
  diagram_id uuid NOT NULL,
  version integer NOT NULL,
  instruction text,
  summary text NOT NULL,
  source text NOT NULL,
  svg text NOT NULL,
  parts json NOT NULL,
  focus json,
  undo_to integer,
  redo_to integer,
  plan_id text,
  step_id text,
  call_audit_id text,
  idempotency_key text,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant, diagram_id, version)
);
CREATE INDEX diagram_versions_by_plan ON diagram_versions (tenant, plan_id);
CREATE UNIQUE INDEX diagram_versions_idempotency ON diagram_versions (tenant, idempotency_key);
`;

export class Diagrams1798434000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(DIAGRAMS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
