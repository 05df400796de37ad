import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A filter whose value is rare would otherwise walk its whole table to fill one page. */
const FILTERS = `
CREATE INDEX project_plans_by_capsule ON project_plans (tenant, capsule, created_at, id);
CREATE INDEX project_plans_by_requester ON project_plans (tenant, requester, created_at, id);
DROP INDEX memories_by_topic;
CREATE INDEX memories_by_topic ON memories (tenant, topic, created_at, id) WHERE topic IS NOT NULL;
CREATE INDEX memories_by_kind ON memories (tenant, kind, created_at, id);
CREATE INDEX memories_by_session ON memories (tenant, session_id, created_at, id) WHERE session_id IS NOT NULL;
CREATE INDEX sessions_of_all_owners ON sessions (tenant, updated_at, id);
`;

/** Drafting a plan looks for the last outcome that its requester may see, however many are others' alone. */
const RECALL = `
CREATE INDEX memories_of_everyone ON memories (tenant, kind, topic, created_at) WHERE readers IS NULL;
CREATE INDEX memories_of_subject ON memories (tenant, subject, kind, topic, created_at) WHERE readers IS NOT NULL;
`;

/** These leave out a call's two events, which are never rare, so that a step costs no further index entry. */
const EVENT_FILTERS = `
CREATE INDEX project_plan_events_by_type ON project_plan_events (tenant, type, at)
  WHERE type NOT IN ('step.started', 'step.completed');
CREATE INDEX project_plan_events_by_kind ON project_plan_events (tenant, kind, at) WHERE kind IS NOT NULL;
CREATE INDEX project_plan_events_by_actor ON project_plan_events (tenant, actor, at) WHERE actor <> 'system:worker';
`;

/**
 * The search gives the same answers without this index, so a Postgres that refuses pg_trgm is no reason to fail.
 * Every search reads the pending list, which is therefore kept short.
 */
const TEXT_SEARCH = `
DO $$
BEGIN
  CREATE EXTENSION IF NOT EXISTS pg_trgm;
  CREATE INDEX project_plans_by_text ON project_plans USING gin (lower(objective || ' ' || prompt) gin_trgm_ops)
    WITH (gin_pending_list_limit = 256);
EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR undefined_file OR undefined_object THEN
  RAISE WARNING 'plans will be searched with no index: %', SQLERRM;
END $$;
`;

export class FiltersByIndex1798506000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(FILTERS + RECALL + EVENT_FILTERS + TEXT_SEARCH);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
