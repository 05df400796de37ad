import type { MigrationInterface, QueryRunner } from 'typeorm';

const SESSIONS = `
CREATE TABLE sessions (
  id uuid NOT NULL,
  tenant text NOT NULL,
  owner text NOT NULL,
  title text,
  about text,
  opened_by uuid,
  turn uuid,
  turn_expires_at timestamptz,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX sessions_newest ON sessions (tenant, owner, updated_at, id);
CREATE UNIQUE INDEX sessions_by_opener ON sessions (opened_by) WHERE opened_by IS NOT NULL;

CREATE TABLE session_messages (
  session_id uuid NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  seq integer NOT NULL,
  tenant text NOT NULL,
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  text text NOT NULL,
  notice text,
  question json,
  idempotency_key text,
  fingerprint text,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (session_id, seq)
);
CREATE INDEX session_messages_by_plan ON session_messages (plan_id, seq);
CREATE UNIQUE INDEX session_messages_idempotency ON session_messages (session_id, idempotency_key)
  WHERE idempotency_key IS NOT NULL;

ALTER TABLE project_plans ADD in_session boolean NOT NULL DEFAULT false;
`;

export class Sessions1798430400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(SESSIONS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
