import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = `
CREATE TABLE api_keys (
  id uuid NOT NULL,
  tenant text NOT NULL,
  subject text NOT NULL,
  roles text[] NOT NULL,
  groups text[] NOT NULL,
  tools text[],
  made_by text[] NOT NULL,
  hash text NOT NULL,
  created_at timestamptz NOT NULL,
  expires_at timestamptz,
  revoked_at timestamptz,
  revoked_by text,
  PRIMARY KEY (id)
);
CREATE INDEX api_keys_by_tenant ON api_keys (tenant, id);
CREATE UNIQUE INDEX api_keys_by_hash ON api_keys (hash);

CREATE TABLE project_plans (
  id uuid NOT NULL,
  tenant text NOT NULL,
  requester text NOT NULL,
  session_id text,
  persona text,
  trace_id text NOT NULL,
  prompt text NOT NULL,
  metadata json NOT NULL,
  idempotency_key text,
  request_fingerprint text,
  status text NOT NULL,
  objective text NOT NULL,
  capsule text,
  readers text[],
  editors text[] NOT NULL,
  revision integer NOT NULL,
  last_revision integer NOT NULL,
  digest text,
  approvals json NOT NULL,
  run integer NOT NULL,
  outputs json NOT NULL,
  budget json NOT NULL,
  spent json NOT NULL,
  secrets_version integer NOT NULL,
  event_seq integer NOT NULL,
  event_hash text,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL,
  routed_at timestamptz,
  approved_at timestamptz,
  started_at timestamptz,
  completed_at timestamptz,
  expires_at timestamptz,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX project_plans_idempotency ON project_plans (tenant, requester, idempotency_key)
  WHERE idempotency_key IS NOT NULL;
CREATE INDEX project_plans_expiring ON project_plans (expires_at)
  WHERE expires_at IS NOT NULL;
CREATE INDEX project_plans_by_trace ON project_plans (trace_id);
CREATE INDEX project_plans_by_status ON project_plans (tenant, status, created_at, id);
CREATE INDEX project_plans_newest ON project_plans (tenant, created_at, id);

CREATE TABLE project_plan_events (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  seq integer NOT NULL,
  id uuid NOT NULL,
  type text NOT NULL,
  kind text,
  at timestamptz NOT NULL,
  actor text NOT NULL,
  trace_id text NOT NULL,
  data json NOT NULL,
  prev_hash text,
  hash text NOT NULL,
  PRIMARY KEY (plan_id, seq)
);
CREATE INDEX project_plan_events_by_time ON project_plan_events (tenant, at, plan_id, seq);

CREATE TABLE project_plan_secrets (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  reference text NOT NULL,
  masks boolean NOT NULL,
  ciphertext text NOT NULL,
  PRIMARY KEY (plan_id, reference)
);

CREATE TABLE project_plan_revisions (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  number integer NOT NULL,
  author text NOT NULL,
  created_at timestamptz NOT NULL,
  digest text,
  basis json NOT NULL,
  outline json NOT NULL,
  manifest json,
  PRIMARY KEY (plan_id, number)
);

CREATE TABLE project_plan_modules (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  run integer NOT NULL,
  id text NOT NULL,
  status text NOT NULL,
  PRIMARY KEY (plan_id, run, id)
);

CREATE TABLE project_plan_answers (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  question_id text NOT NULL,
  position integer NOT NULL,
  value json,
  source text NOT NULL,
  PRIMARY KEY (plan_id, question_id)
);

CREATE TABLE project_plan_tool_bindings (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  type text NOT NULL,
  preferred text NOT NULL,
  alternatives text[] NOT NULL,
  chosen text,
  reason text NOT NULL,
  credentials text[] NOT NULL,
  PRIMARY KEY (plan_id, type)
);

CREATE TABLE project_plan_runs (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  number integer NOT NULL,
  revision integer NOT NULL,
  digest text NOT NULL,
  policy_hash text NOT NULL,
  action text NOT NULL,
  approvals json NOT NULL,
  state text NOT NULL,
  goal text NOT NULL,
  outcome text,
  counts json NOT NULL,
  outputs json NOT NULL,
  "order" json NOT NULL,
  workflow_id text NOT NULL,
  wakes integer NOT NULL,
  wakes_delivered integer NOT NULL,
  checked_at timestamptz NOT NULL,
  attention_since timestamptz,
  approved_at timestamptz NOT NULL,
  started_at timestamptz,
  finished_at timestamptz,
  PRIMARY KEY (plan_id, number)
);
CREATE INDEX project_plan_runs_unfinished ON project_plan_runs (checked_at)
  WHERE state IN ('queued', 'live');
CREATE INDEX project_plan_runs_owed ON project_plan_runs (plan_id)
  WHERE wakes > wakes_delivered;
CREATE UNIQUE INDEX project_plan_runs_one_for_a_revision ON project_plan_runs (plan_id, revision);

CREATE TABLE project_plan_tasks (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  run integer NOT NULL,
  id text NOT NULL,
  position integer NOT NULL,
  module text NOT NULL,
  name text NOT NULL,
  title text NOT NULL,
  tool text NOT NULL,
  step json,
  state text NOT NULL,
  attempts integer NOT NULL,
  tries json NOT NULL,
  claim uuid,
  answered_claim uuid,
  not_before timestamptz,
  votes json,
  call_hash text,
  result json,
  result_bytes integer NOT NULL,
  error json,
  audit_id uuid,
  effect_id text,
  standing text,
  overwrote boolean NOT NULL,
  undo json,
  started_at timestamptz,
  finished_at timestamptz,
  PRIMARY KEY (plan_id, run, id)
);
CREATE INDEX project_plan_tasks_by_effect ON project_plan_tasks (plan_id, effect_id)
  WHERE effect_id IS NOT NULL;
CREATE INDEX project_plan_tasks_open ON project_plan_tasks (plan_id, run, state)
  WHERE state IN ('ready', 'running', 'checking', 'unknown', 'paused', 'failed');
CREATE INDEX project_plan_tasks_by_name ON project_plan_tasks (plan_id, run, name);

CREATE TABLE project_plan_waits (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  run integer NOT NULL,
  id text NOT NULL,
  kind text NOT NULL,
  waits integer NOT NULL,
  frees text[] NOT NULL,
  PRIMARY KEY (plan_id, run, id)
);
`;

/** The record cannot be edited, and goes only with its whole plan, once that has finished. */
const GUARDS = `
CREATE FUNCTION launchgate_keep_record() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' THEN
    IF NOT EXISTS (SELECT FROM project_plans WHERE id = OLD.plan_id) THEN
      RETURN OLD;
    END IF;
  END IF;
  RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP;
END $$;

CREATE TRIGGER keep_rows BEFORE UPDATE OR DELETE ON project_plan_events
  FOR EACH ROW EXECUTE FUNCTION launchgate_keep_record();
CREATE TRIGGER keep_table BEFORE TRUNCATE ON project_plan_events
  FOR EACH STATEMENT EXECUTE FUNCTION launchgate_keep_record();
CREATE TRIGGER keep_rows BEFORE UPDATE OR DELETE ON project_plan_revisions
  FOR EACH ROW EXECUTE FUNCTION launchgate_keep_record();
CREATE TRIGGER keep_table BEFORE TRUNCATE ON project_plan_revisions
  FOR EACH STATEMENT EXECUTE FUNCTION launchgate_keep_record();

CREATE FUNCTION launchgate_keep_unfinished() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'plan % is %, and only a finished plan can be deleted', OLD.id, OLD.status;
END $$;

CREATE TRIGGER keep_unfinished BEFORE DELETE ON project_plans FOR EACH ROW
  WHEN (OLD.status NOT IN ('completed', 'failed', 'cancelled', 'rejected', 'expired', 'undone'))
  EXECUTE FUNCTION launchgate_keep_unfinished();
`;

const NOTIFY = `
CREATE FUNCTION launchgate_announce_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('launchgate_events', NEW.plan_id::text);
  RETURN NULL;
END $$;

CREATE TRIGGER announce AFTER INSERT ON project_plan_events
  FOR EACH ROW EXECUTE FUNCTION launchgate_announce_events();
`;

export class PlansRunsAndKeys1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TABLES + GUARDS + NOTIFY);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
