import type { MigrationInterface, QueryRunner } from 'typeorm';

const RECEIPTS = `
CREATE TABLE signing_keys (
  id text NOT NULL,
  public_key json NOT NULL,
  ciphertext text,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (id)
);

CREATE TABLE project_plan_receipts (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  run integer NOT NULL,
  revision integer NOT NULL,
  seq integer NOT NULL,
  signature text NOT NULL,
  PRIMARY KEY (plan_id, run)
);
CREATE TRIGGER keep_rows BEFORE UPDATE OR DELETE ON project_plan_receipts
  FOR EACH ROW EXECUTE FUNCTION launchgate_keep_record();
CREATE TRIGGER keep_table BEFORE TRUNCATE ON project_plan_receipts
  FOR EACH STATEMENT EXECUTE FUNCTION launchgate_keep_record();
`;

const FOLLOWERS = `
CREATE TABLE event_followers (
  name text NOT NULL,
  read_until timestamptz NOT NULL,
  PRIMARY KEY (name)
);

CREATE TABLE project_plan_cursors (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  follower text NOT NULL,
  seq integer NOT NULL,
  last_seq integer NOT NULL,
  failures integer NOT NULL,
  due_at timestamptz NOT NULL,
  PRIMARY KEY (plan_id, follower)
);
CREATE INDEX project_plan_cursors_behind ON project_plan_cursors (follower, due_at)
  WHERE seq < last_seq;
`;

export class ReceiptsAndFollowers1798243200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(RECEIPTS + FOLLOWERS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
