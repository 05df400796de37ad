import type { Sql } from '../../tool-database.js';
import type { StoredRepository } from './repositories.js';

/** A finding has one attempt pending at most, so asking twice logs one. `commit` is the one last scanned. */
export async function logFixAttempts(
  sql: Sql,
  { tenant }: StoredRepository,
  { findingIds, commit, planId }: { findingIds: string[]; commit: string | null; planId?: string },
): Promise<void> {
  await sql.query(
    `INSERT INTO repo_audit_fix_attempts (tenant, finding_id, commit, plan_id)
     SELECT $1, unnest($2::uuid[]), $3, $4 ON CONFLICT DO NOTHING`,
    [tenant, findingIds, commit, planId],
  );
}

/** An attempt has failed only if this scan saw the finding again, in another commit. */
export async function settleFixAttempts(
  sql: Sql,
  repositoryId: string,
  scan: number,
  commit: string | null,
): Promise<void> {
  await sql.query(
    `UPDATE repo_audit_fix_attempts attempt SET outcome = CASE WHEN fixed_scan IS NULL THEN 'not_fixed' ELSE 'fixed' END
     FROM repo_audit_findings finding
     WHERE finding.id = finding_id AND repository_id = $1 AND outcome = 'pending'
       AND (fixed_scan IS NOT NULL OR (last_scan = $2 AND attempt.commit IS DISTINCT FROM $3))`,
    [repositoryId, scan, commit],
  );
}
