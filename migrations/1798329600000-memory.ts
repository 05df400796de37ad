import type { MigrationInterface, QueryRunner } from 'typeorm';

const MEMORY = `
CREATE TABLE memories (
  id uuid NOT NULL,
  tenant text NOT NULL,
  kind text NOT NULL,
  key text NOT NULL,
  text text NOT NULL,
  data json,
  subject text NOT NULL,
  readers text[],
  topic text,
  session_id text,
  plan_id uuid REFERENCES project_plans (id) ON DELETE CASCADE,
  embedding bytea,
  embedding_model text,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX memories_newest ON memories (tenant, created_at, id);
CREATE INDEX memories_by_topic ON memories (tenant, topic, kind, created_at) WHERE topic IS NOT NULL;
CREATE UNIQUE INDEX memories_by_key ON memories (tenant, key);
CREATE INDEX memories_by_plan ON memories (plan_id);
CREATE INDEX memories_to_embed ON memories (created_at) WHERE embedding_model IS NULL AND kind <> 'answer';
CREATE INDEX memories_by_words ON memories USING gin (to_tsvector('english', text));

CREATE TABLE tool_timings (
  tenant text NOT NULL,
  tool text NOT NULL,
  calls integer NOT NULL,
  mean_ms double precision NOT NULL,
  PRIMARY KEY (tenant, tool)
);

CREATE INDEX project_plans_by_session ON project_plans (tenant, session_id, created_at) WHERE session_id IS NOT NULL;
CREATE INDEX project_plan_events_of_all_tenants ON project_plan_events (at);
`;

export class Memory1798329600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(MEMORY);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
