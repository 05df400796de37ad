import type { MigrationInterface, QueryRunner } from 'typeorm';

const TRACE_PARENTS = `
ALTER TABLE project_plans ADD traceparent text, ADD revised_at timestamptz;
UPDATE project_plans plan SET revised_at = revision.created_at FROM project_plan_revisions revision
WHERE revision.plan_id = plan.id AND revision.number = plan.last_revision AND plan.expires_at IS NOT NULL;
`;

export class TraceParents1798513200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TRACE_PARENTS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
  }
}
