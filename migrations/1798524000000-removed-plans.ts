import type { MigrationInterface, QueryRunner } from 'typeorm';

/** The database writes the row itself, so that not even a DELETE by hand leaves a record silently missing. */
const REMOVED_PLANS = `
CREATE TABLE removed_plans (
  plan_id uuid NOT NULL,
  tenant text NOT NULL,
  status text NOT NULL,
  created_at timestamptz NOT NULL,
  last_event_at timestamptz NOT NULL,
  event_seq integer NOT NULL,
  head text,
  undoable_effects integer NOT NULL,
  removed_at timestamptz NOT NULL,
  reason text NOT NULL,
  PRIMARY KEY (plan_id)
);
CREATE INDEX removed_plans_newest ON removed_plans (tenant, removed_at, plan_id);

CREATE FUNCTION launchgate_note_removal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO removed_plans VALUES (
    OLD.id, OLD.tenant, OLD.status, OLD.created_at, OLD.updated_at, OLD.event_seq, OLD.event_hash,
    (SELECT count(*) FROM project_plan_tasks WHERE plan_id = OLD.id AND standing IN ('live', 'left') AND undo IS NOT NULL),
    date_trunc('milliseconds', now()),
    coalesce(nullif(current_setting('launchgate.removal_reason', true), ''), 'deleted in SQL by ' || session_user));
  RETURN OLD;
END $$;

CREATE TRIGGER note_removal BEFORE DELETE ON project_plans
  FOR EACH ROW EXECUTE FUNCTION launchgate_note_removal();
CREATE TRIGGER keep_table BEFORE UPDATE OR DELETE OR TRUNCATE ON removed_plans
  FOR EACH STATEMENT EXECUTE FUNCTION launchgate_refuse_change();
`;

const REFUSE_CHANGE = `
CREATE FUNCTION launchgate_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP;
END $$;
`;

export class RemovedPlans1798524000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(REFUSE_CHANGE + REMOVED_PLANS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
