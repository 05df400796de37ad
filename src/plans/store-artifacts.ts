import { createHash } from 'node:crypto';
import type { JsonObject } from '../domain/json.js';
import type { ToolFile } from '../domain/run/tool-file.js';
import { insertRows } from '../platform/rows.js';
import type { PlanChange } from './plan-change.js';
import { ArtifactRow, FileRow } from './tables/artifact.rows.js';

/** Returns what the step's event says of them, which puts each file's hash on the chain. */
export async function storeArtifacts(
  { sql, part, now }: PlanChange,
  step: { run: number; id: string },
  files: readonly ToolFile[] = [],
): Promise<JsonObject[] | undefined> {
  if (files.length === 0) return undefined;
  const [{ last } = { last: 0 }] = await sql.query<{ last: number }[]>(
    'SELECT coalesce(max(number), 0) AS last FROM project_plan_artifacts WHERE plan_id = $1',
    [part.plan_id],
  );
  const rows = files.map(({ name, mime_type, content }, at) => ({
    ...part,
    number: last + at + 1,
    run: step.run,
    step_id: step.id,
    name,
    mime_type,
    bytes: content.length,
    hash: `sha256:${createHash('sha256').update(content).digest('hex')}`,
    created_at: now,
    content: Buffer.from(content),
  }));
  await insertRows(sql, FileRow, rows, 'ON CONFLICT DO NOTHING');
  await insertRows(sql, ArtifactRow, rows);
  return rows.map(({ number, name, hash }) => ({ number, name, hash }));
}
