import type { Sql } from '../../tool-database.js';
import { Severity, type Category, type Finding, type Pattern, type Scan } from '../shapes.js';

const iso = (time: string): string => `to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

export const SCANS = `
  SELECT json_build_object('id', id, 'number', number, 'scanned_at', ${iso('scanned_at')}, 'commit', commit,
    'plan_id', plan_id, 'session_id', session_id, 'score', score, 'counts', counts, 'scanners', scanners) AS scan
  FROM repo_audit_scans`;

/** The newest first. */
export async function scansOf(
  sql: Sql,
  repositoryId: string,
  { limit = 1, key = null as string | null } = {},
): Promise<Scan[]> {
  const rows = await sql.query<{ scan: Scan }>(
    `${SCANS} WHERE repository_id = $1 AND ($2::text IS NULL OR key = $2) ORDER BY number DESC LIMIT $3`,
    [repositoryId, key, limit],
  );
  return rows.map(({ scan }) => scan);
}

export interface FindingFilter {
  status: Finding['status'];
  categories?: Category[];
  ids?: string[];
  /** Only those seen this often, the most often seen first. Otherwise the worst come first. */
  seen?: number;
  limit: number;
  offset?: number;
}

const MATCHING = `
  FROM repo_audit_findings finding
  WHERE repository_id = $1 AND (fixed_scan IS NULL) = ($2 = 'open') AND ($3::text[] IS NULL OR category = ANY ($3))
    AND ($4::text[] IS NULL OR id::text = ANY ($4)) AND times_seen >= coalesce($5::integer, 0)`;

const FINDINGS = `
  SELECT id, signature, scanner, rule, severity, category, title, file, line, evidence, $2 AS status,
    times_seen > 1 AS recurring, times_seen, times_reopened, first_scan, last_scan, fixed_scan,
    (SELECT coalesce(json_agg(json_build_object('at', ${iso('created_at')}, 'plan_id', plan_id, 'outcome', outcome)
       ORDER BY created_at), '[]') FROM repo_audit_fix_attempts WHERE finding_id = finding.id) AS fix_attempts
  ${MATCHING}
  ORDER BY CASE WHEN $5 IS NOT NULL THEN times_seen END DESC, array_position($6::text[], severity), times_seen DESC,
    file, line, signature
  LIMIT $7 OFFSET $8`;

export async function findingsOf(
  sql: Sql,
  repositoryId: string,
  { status, categories, ids, seen, limit, offset = 0 }: FindingFilter,
): Promise<{ total: number; findings: Finding[] }> {
  const filter = [repositoryId, status, categories, ids, seen];
  const [count] = await sql.query<{ total: number }>(`SELECT count(*)::integer AS total ${MATCHING}`, filter);
  const findings = await sql.query<Finding>(FINDINGS, [...filter, Severity.options, limit, offset]);
  return { total: count?.total ?? 0, findings };
}

const PATTERNS = `
  SELECT pattern AS name, (array_agg(description ORDER BY created_at DESC))[1] AS description,
    count(*)::integer AS occurrences, ${iso('min(created_at)')} AS first_seen_at, ${iso('max(created_at)')} AS last_seen_at,
    to_json((array_agg(json_build_object('commit', commit, 'finding_id', finding_id, 'seen_at', ${iso('created_at')})
      ORDER BY created_at DESC, commit))[1:100]) AS evidence
  FROM repo_audit_pattern_occurrences WHERE repository_id = $1 AND ($2::text IS NULL OR pattern = $2)
  GROUP BY pattern ORDER BY occurrences DESC, pattern LIMIT 100`;

export function patternsOf(sql: Sql, repositoryId: string, name?: string): Promise<Pattern[]> {
  return sql.query(PATTERNS, [repositoryId, name]);
}
