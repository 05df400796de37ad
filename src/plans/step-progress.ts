import type { EntityManager } from 'typeorm';
import type { Progress } from '../domain/run/progress.js';
import { CHANNEL } from './announcer.js';
import type { StepKey } from './results.js';

export type StepProgress = Progress & { step_id: string; run: number; attempt: number };

/** Progress decides nothing and is off the chain, so it needs no `change`. That of an older call is dropped. */
export async function storeProgress(
  sql: EntityManager,
  key: StepKey,
  claim: string,
  progress: Progress,
): Promise<void> {
  await sql.query(
    `WITH stored AS (
       UPDATE project_plan_tasks SET progress = $5 WHERE plan_id = $1 AND run = $2 AND id = $3 AND claim = $4
       RETURNING plan_id)
     SELECT pg_notify($6, plan_id::text) FROM stored`,
    [key.plan_id, key.run, key.id, claim, JSON.stringify(progress), CHANNEL],
  );
}

/** Gives, each time that it is called, the progress of the plan's open calls that it has not given yet. */
export function progressReader(sql: EntityManager, planId: string): () => Promise<StepProgress[]> {
  let given = new Set<string>();
  return async () => {
    const rows = await sql.query<(Omit<StepProgress, keyof Progress> & { progress: Progress })[]>(
      `SELECT id AS step_id, run, attempts AS attempt, progress FROM project_plan_tasks
       WHERE plan_id = $1 AND state IN ('running', 'asking') AND progress IS NOT NULL ORDER BY position`,
      [planId],
    );
    const open = rows.map(({ progress, ...step }) => ({ ...step, ...progress }));
    const versionOf = ({ lines, ...counts }: StepProgress): string => JSON.stringify(counts);
    const news = open.filter((each) => !given.has(versionOf(each)));
    given = new Set(open.map(versionOf));
    return news;
  };
}
