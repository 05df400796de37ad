import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A restore befalls every tenant, so those rows name none. */
const TABLES = `
CREATE TABLE database_identity (
  is_only boolean NOT NULL,
  facts json NOT NULL,
  PRIMARY KEY (is_only)
);

CREATE TABLE restores (
  number integer NOT NULL,
  cause text NOT NULL,
  noticed_at timestamptz NOT NULL,
  held_at timestamptz,
  lifted_at timestamptz,
  lift_reason text,
  PRIMARY KEY (number)
);

ALTER TABLE project_plans ADD hold json, ADD cleared_at timestamptz;
CREATE INDEX project_plans_held ON project_plans (tenant, id) WHERE hold IS NOT NULL;
`;

/** A managed Postgres may refuse either look, and a standby has no position. What it withholds is left out. */
const IDENTITY = `
CREATE FUNCTION launchgate_identity() RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  system_id text;
  timeline text;
  flushed text;
BEGIN
  BEGIN
    system_id := (pg_control_system()).system_identifier;
  EXCEPTION WHEN OTHERS THEN NULL;
  END;
  BEGIN
    timeline := left(pg_walfile_name(pg_current_wal_lsn()), 8);
    flushed := pg_current_wal_flush_lsn() - '0/0';
  EXCEPTION WHEN OTHERS THEN NULL;
  END;
  RETURN json_strip_nulls(json_build_object(
    'cluster', system_id,
    'timeline', timeline,
    'database', (SELECT oid::text FROM pg_database WHERE datname = current_database()),
    'tables', 'project_plans'::regclass::oid::text,
    'position', flushed));
END $$;
`;

export class Restores1798520400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TABLES + IDENTITY);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
