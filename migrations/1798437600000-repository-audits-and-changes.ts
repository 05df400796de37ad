import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = `
CREATE TABLE repo_audit_repositories (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  tenant text NOT NULL,
  path text NOT NULL,
  salt uuid NOT NULL DEFAULT gen_random_uuid(),
  discovery json,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (tenant, path)
);

CREATE TABLE repo_audit_scans (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  tenant text NOT NULL,
  repository_id uuid NOT NULL REFERENCES repo_audit_repositories ON DELETE CASCADE,
  key text NOT NULL,
  number integer NOT NULL,
  commit text,
  plan_id text,
  session_id text,
  score integer NOT NULL,
  counts json NOT NULL,
  scanners json NOT NULL,
  scanned_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (repository_id, key),
  UNIQUE (repository_id, number)
);

CREATE TABLE repo_audit_findings (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  tenant text NOT NULL,
  repository_id uuid NOT NULL REFERENCES repo_audit_repositories ON DELETE CASCADE,
  signature text NOT NULL,
  scanner text NOT NULL,
  rule text NOT NULL,
  severity text NOT NULL,
  category text NOT NULL,
  title text NOT NULL,
  file text,
  line integer,
  evidence json NOT NULL,
  times_seen integer NOT NULL DEFAULT 1,
  times_reopened integer NOT NULL DEFAULT 0,
  first_scan integer NOT NULL,
  last_scan integer NOT NULL,
  fixed_scan integer,
  UNIQUE (repository_id, signature)
);

CREATE TABLE repo_audit_fix_attempts (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  tenant text NOT NULL,
  finding_id uuid NOT NULL REFERENCES repo_audit_findings ON DELETE CASCADE,
  commit text,
  plan_id text,
  outcome text NOT NULL DEFAULT 'pending',
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX repo_audit_fix_attempts_by_finding ON repo_audit_fix_attempts (finding_id);
CREATE UNIQUE INDEX repo_audit_fix_attempts_pending ON repo_audit_fix_attempts (finding_id) WHERE outcome = 'pending';

CREATE TABLE repo_audit_pattern_occurrences (
  tenant text NOT NULL,
  repository_id uuid NOT NULL REFERENCES repo_audit_repositories ON DELETE CASCADE,
  pattern text NOT NULL,
  description text NOT NULL,
  commit text NOT NULL,
  finding_id uuid NOT NULL REFERENCES repo_audit_findings ON DELETE CASCADE,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (repository_id, pattern, finding_id, commit)
);

CREATE TABLE repo_changes (
  id uuid PRIMARY KEY,
  tenant text NOT NULL,
  key text NOT NULL,
  plan_id text,
  status text NOT NULL,
  record json NOT NULL,
  diff text NOT NULL DEFAULT '',
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX repo_changes_by_key ON repo_changes (tenant, key) WHERE status <> 'discarded';
CREATE INDEX repo_changes_newest ON repo_changes (tenant, created_at);
`;

export class RepositoryAuditsAndChanges1798437600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TABLES);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
