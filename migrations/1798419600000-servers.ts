import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A server's limit and its tool list are the same for every tenant, so those rows name none. */
const SERVERS = `
CREATE TABLE server_rate_windows (
  server text NOT NULL,
  calls timestamptz[] NOT NULL,
  PRIMARY KEY (server)
);

CREATE TABLE server_reports (
  server text NOT NULL,
  task_queue text NOT NULL,
  tools json,
  listed_at timestamptz,
  failure json,
  health json NOT NULL,
  reported_at timestamptz NOT NULL,
  PRIMARY KEY (server, task_queue)
);

CREATE TABLE routing_turns (
  tenant text NOT NULL,
  rota text NOT NULL,
  taken integer NOT NULL,
  PRIMARY KEY (tenant, rota)
);

ALTER TABLE project_plans ADD tools text[] NOT NULL DEFAULT '{}';
-- As text, because a manifest may hold a NUL, which the JSON operators refuse.
UPDATE project_plans plan SET tools = ARRAY(
  SELECT DISTINCT found[1] FROM project_plan_revisions, regexp_matches(manifest::text, '"tool":"([^"]+)"', 'g') found
  WHERE plan_id = plan.id AND number = plan.revision
) WHERE status IN ('review', 'approved', 'executing', 'needs_attention');
`;

export class Servers1798419600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(SERVERS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
