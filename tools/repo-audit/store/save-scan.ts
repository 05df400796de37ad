import type { Sql, ToolDatabase } from '../../tool-database.js';
import type { Behaviour } from '../history/behaviour.js';
import { scoreOf } from '../score.js';
import { Category, Severity, type Counts, type Observation, type Scan, type ScannerResult } from '../shapes.js';
import { withSignatures } from '../signature.js';
import { settleFixAttempts } from './fix-attempts.js';
import { addOccurrences } from './occurrences.js';
import { scansOf } from './read.js';
import type { StoredRepository } from './repositories.js';

export interface NewScan {
  /** A scan of the same key is not saved again. */
  key: string;
  commit: string | null;
  planId?: string;
  sessionId?: string;
  results: ScannerResult[];
  behaviourOf?: (observation: Observation) => Behaviour[];
}

// The past cannot be mended, so a finding in history is seen again only when a newer commit shows it.
// A scan that had no time to trace a line leaves the evidence of an earlier one.
const SEE = `
  INSERT INTO repo_audit_findings AS old (tenant, repository_id, scanner, first_scan, last_scan,
    signature, rule, severity, category, title, file, line, evidence)
  SELECT $1, $2, $3, $4, $4, signature, rule, severity, category, title, file, line, coalesce(evidence, '[]')
  FROM json_to_recordset($5) AS (signature text, rule text, severity text, category text, title text, file text,
    line integer, evidence json)
  ON CONFLICT (repository_id, signature) DO UPDATE SET
    (severity, category, title, line, last_scan, fixed_scan) =
      (excluded.severity, excluded.category, excluded.title, excluded.line, $4, NULL),
    evidence = CASE WHEN json_array_length(excluded.evidence) = 0 AND old.fixed_scan IS NULL
      THEN old.evidence ELSE excluded.evidence END,
    times_reopened = old.times_reopened + (old.fixed_scan IS NOT NULL)::integer,
    times_seen = old.times_seen + (old.category <> 'history' OR old.fixed_scan IS NOT NULL
      OR old.evidence->0->>'commit' IS DISTINCT FROM excluded.evidence->0->>'commit')::integer
  RETURNING id, signature`;

const CLOSE = `
  UPDATE repo_audit_findings SET fixed_scan = $3
  WHERE repository_id = $1 AND scanner = $2 AND fixed_scan IS NULL AND last_scan < $3
    AND (file IS NULL OR file NOT IN (SELECT unnest($4::text[])))`;

export function saveScan(database: ToolDatabase, repository: StoredRepository, scan: NewScan): Promise<Scan> {
  const { id, tenant } = repository;
  return database.transaction(async (sql) => {
    await sql.query('SELECT FROM repo_audit_repositories WHERE id = $1 FOR NO KEY UPDATE', [id]);
    const [repeated] = await scansOf(sql, id, { key: scan.key });
    if (repeated) return repeated;
    const number = ((await scansOf(sql, id))[0]?.number ?? 0) + 1;

    const before = await reopenings(sql, id);
    for (const result of scan.results) await takeResult(sql, repository, number, result, scan.behaviourOf);
    await settleFixAttempts(sql, id, number, scan.commit);
    const counts = await countsOf(sql, id, number, (await reopenings(sql, id)) - before);
    const scanners = scan.results.map(({ name, status, detail, observations }) => {
      return { name, status, findings: status === 'not_run' ? null : observations.length, detail };
    });
    await sql.query(
      `INSERT INTO repo_audit_scans (tenant, repository_id, key, number, commit, plan_id, session_id, score, counts, scanners)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
      [
        ...[tenant, id, scan.key, number, scan.commit, scan.planId, scan.sessionId],
        ...[scoreOf(counts.by_severity), JSON.stringify(counts), JSON.stringify(scanners)],
      ],
    );
    return (await scansOf(sql, id))[0] as Scan;
  });
}

async function takeResult(
  sql: Sql,
  repository: StoredRepository,
  number: number,
  { name, status, observations, unread }: ScannerResult,
  behaviourOf: NewScan['behaviourOf'],
): Promise<void> {
  const { id, tenant, salt } = repository;
  // The anchor is a line of source, and is not even sent to the database, whose log could keep it.
  const signed = withSignatures(salt, name, observations).map(({ anchor, ...stored }) => stored);
  const rows = await sql.query<{ id: string; signature: string }>(SEE, [
    tenant,
    id,
    name,
    number,
    JSON.stringify(signed),
  ]);
  if (status === 'ran') await sql.query(CLOSE, [id, name, number, unread]);
  const ids = new Map(rows.map((row) => [row.signature, row.id]));
  const occurrences = signed.flatMap((each) => {
    const [finding_id, commit] = [ids.get(each.signature), each.evidence?.[0]?.commit];
    return finding_id && commit ? (behaviourOf?.(each) ?? []).map((found) => ({ ...found, finding_id, commit })) : [];
  });
  await addOccurrences(sql, repository, occurrences);
}

async function reopenings(sql: Sql, repositoryId: string): Promise<number> {
  const [row] = await sql.query<{ sum: number | null }>(
    'SELECT sum(times_reopened)::integer FROM repo_audit_findings WHERE repository_id = $1',
    [repositoryId],
  );
  return row?.sum ?? 0;
}

async function countsOf(sql: Sql, repositoryId: string, number: number, reopened: number): Promise<Counts> {
  type Group = Pick<Observation, 'severity' | 'category'> &
    Record<'open' | 'new' | 'recurring', boolean> & { count: number };
  const groups = await sql.query<Group>(
    `SELECT severity, category, fixed_scan IS NULL AS open, first_scan = $2 AS new, times_seen > 1 AS recurring,
       count(*)::integer
     FROM repo_audit_findings WHERE repository_id = $1 AND (fixed_scan IS NULL OR fixed_scan = $2) GROUP BY 1, 2, 3, 4, 5`,
    [repositoryId, number],
  );
  const sum = (holds: (group: Group) => boolean): number =>
    groups.filter(holds).reduce((all, { count }) => all + count, 0);
  const openBy = <Key extends string>(field: 'severity' | 'category', keys: Key[]): Record<Key, number> =>
    Object.fromEntries(keys.map((key) => [key, sum((group) => group.open && group[field] === key)])) as Record<
      Key,
      number
    >;
  return {
    open: sum((group) => group.open),
    new: sum((group) => group.new),
    recurring: sum((group) => group.open && group.recurring),
    reopened,
    fixed: sum((group) => !group.open),
    by_severity: openBy('severity', Severity.options),
    by_category: openBy('category', Category.options),
  };
}
