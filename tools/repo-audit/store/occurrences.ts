import type { Sql } from '../../tool-database.js';
import type { Behaviour } from '../history/behaviour.js';
import type { StoredRepository } from './repositories.js';

export interface Occurrence extends Behaviour {
  finding_id: string;
  commit: string;
}

/** A finding and its commit count once for a pattern, however often they are seen, and stay when it is fixed. */
export async function addOccurrences(
  sql: Sql,
  { id, tenant }: StoredRepository,
  occurrences: Occurrence[],
): Promise<void> {
  await sql.query(
    `INSERT INTO repo_audit_pattern_occurrences (tenant, repository_id, pattern, description, commit, finding_id)
     SELECT $1, $2, * FROM json_to_recordset($3) AS (pattern text, description text, commit text, finding_id uuid)
     ON CONFLICT DO NOTHING`,
    [tenant, id, JSON.stringify(occurrences)],
  );
}
