import type { MigrationInterface, QueryRunner } from 'typeorm';

const ARTIFACTS = `
CREATE TABLE project_plan_artifacts (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  number integer NOT NULL,
  run integer NOT NULL,
  step_id text NOT NULL,
  name text NOT NULL,
  mime_type text NOT NULL,
  bytes integer NOT NULL,
  hash text NOT NULL,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (plan_id, number)
);

CREATE TABLE project_plan_files (
  plan_id uuid NOT NULL REFERENCES project_plans (id) ON DELETE CASCADE,
  tenant text NOT NULL,
  hash text NOT NULL,
  content bytea NOT NULL,
  PRIMARY KEY (plan_id, hash)
);
`;

const KEPT = ['project_plan_artifacts', 'project_plan_files'].map(
  (table) => `
CREATE TRIGGER keep_rows BEFORE UPDATE OR DELETE ON ${table}
  FOR EACH ROW EXECUTE FUNCTION launchgate_keep_record();
CREATE TRIGGER keep_table BEFORE TRUNCATE ON ${table}
  FOR EACH STATEMENT EXECUTE FUNCTION launchgate_keep_record();
`,
);

export class Artifacts1798412400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(ARTIFACTS + KEPT.join(''));
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
