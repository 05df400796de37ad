import type { MigrationInterface, QueryRunner } from 'typeorm';

const FORGE_CREATIONS = `
CREATE TABLE forge_creations (
  tenant text NOT NULL,
  forge text NOT NULL,
  thing text NOT NULL,
  plan_id text NOT NULL,
  note text,
  shared boolean NOT NULL DEFAULT false,
  PRIMARY KEY (tenant, forge, thing)
);
`;

export class ForgeCreations1798441200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(FORGE_CREATIONS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
