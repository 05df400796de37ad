import type { MigrationInterface, QueryRunner } from 'typeorm';

const RELAYED_LOOKUPS = `
CREATE TABLE relayed_lookups (
  id uuid NOT NULL,
  tenant text NOT NULL,
  errand text,
  outcome text,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (id)
);
`;

export class RelayedLookups1798423200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(RELAYED_LOOKUPS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
