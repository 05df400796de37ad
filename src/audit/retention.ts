import type { DataSource } from 'typeorm';
import { z } from 'zod';
import { durationMs } from '../domain/duration.js';
import type { Principal } from '../domain/principal.js';
import { messageOf, Refusal } from '../domain/refusal.js';
import type { RemovedPlanRow } from '../plans/tables/removed-plan.row.js';
import type { Config } from '../platform/config/load-config.js';
import type { RetentionConfig } from '../platform/config/retention.js';
import { isDatabaseAway } from '../platform/database.js';
import { pageOf, positionIn, type Page, type PageQuery } from '../platform/paging.js';
import { IS_EMPTY_SESSION, IS_OLD, keptBecause, UNDOABLE_EFFECTS, type Keepers } from './retention-rules.js';
import type { OldPlan, PreviewQuery, RemovedPlan, RemovedQuery } from './retention.schema.js';

const BATCH = 100;
const Position = z.tuple([z.iso.datetime(), z.guid()]);

type Dated<View> = Omit<View, 'created_at' | 'last_event_at'> & { created_at: Date; last_event_at: Date };

/** Removes old plans, each whole and in a transaction of its own. Any number of processes may do it at once. */
export class Retention {
  private readonly keptBecause: string;

  /** `followers` names those that are configured. `keepers` are further reasons to keep a plan. */
  constructor(
    private readonly database: DataSource,
    private readonly config: Config,
    private readonly followers: readonly string[],
    keepers: Keepers = {},
  ) {
    this.keptBecause = keptBecause(keepers);
  }

  /** The dry run: the plans that are old enough, oldest first, by the very rules that remove them. */
  async preview({ tenant }: Principal, { keep_for, ...page }: PreviewQuery): Promise<Page<OldPlan>> {
    const configured = this.config.tenant(tenant).retention;
    const rule = keep_for ? { keep_undoable: false, ...configured, keep_for } : configured;
    if (!rule)
      throw new Refusal('invalid_state', 'This tenant keeps its plans for good. Give a keep_for to try, such as 365d.');
    return this.oldPlans(await this.scopeOf(tenant, rule), page);
  }

  /**
   * One pass over every tenant that has a retention. Yields the id of each plan as it is removed.
   * A plan that cannot be removed fails the pass, but only once the others have had their turn.
   */
  async *removeOld(signal: AbortSignal): AsyncGenerator<{ tenant: string; plan_id: string }> {
    let failure: Error | undefined;
    const passOver = (id: string, cause: unknown): false => {
      if (isDatabaseAway(cause)) throw cause;
      failure ??= new Error(`plan ${id} cannot be removed: ${messageOf(cause)}`, { cause });
      return false;
    };
    for (const [tenant, { retention }] of Object.entries(this.config.file.tenants)) {
      if (!retention) continue;
      const scope = await this.scopeOf(tenant, retention);
      let cursor: string | undefined;
      do {
        const { items, next_cursor } = await this.oldPlans(scope, { limit: BATCH, cursor });
        for (const { plan_id, kept_because } of items) {
          if (signal.aborted) return;
          if (kept_because !== null) continue;
          const removing = this.remove(scope, plan_id, retention);
          if (await removing.catch((error: unknown) => passOver(plan_id, error))) yield { tenant, plan_id };
        }
        cursor = next_cursor ?? undefined;
      } while (cursor);
      while (!signal.aborted && (await this.removeEmptySessions(scope)) === BATCH);
    }
    if (failure) throw failure;
  }

  async removed({ tenant }: Principal, { plan_id, limit, cursor }: RemovedQuery): Promise<Page<RemovedPlan>> {
    const [before, beforeId] = positionIn(cursor, Position) ?? [];
    const rows = await this.database.query<RemovedPlanRow[]>(
      `SELECT * FROM removed_plans WHERE tenant = $1 AND ($2::uuid IS NULL OR plan_id = $2)
         AND ($3::timestamptz IS NULL OR (removed_at, plan_id) < ($3, $4::uuid))
       ORDER BY removed_at DESC, plan_id DESC LIMIT $5`,
      [tenant, plan_id, before, beforeId, limit + 1],
    );
    const items = rows.map(({ tenant, ...row }) => ({
      ...row,
      ...timesOf(row),
      removed_at: row.removed_at.toISOString(),
    }));
    return pageOf(items, limit, (last) => [last.removed_at, last.plan_id]);
  }

  /** The parameters of the rules. Age is judged by the database's clock, which wrote the times. */
  private async scopeOf(tenant: string, { keep_for, keep_undoable }: RetentionConfig): Promise<unknown[]> {
    const [{ now }] = await this.database.query<[{ now: Date }]>('SELECT now()');
    return [tenant, new Date(now.getTime() - durationMs(keep_for)), this.followers, keep_undoable];
  }

  private async oldPlans(scope: unknown[], { limit, cursor }: PageQuery): Promise<Page<OldPlan>> {
    const [after, afterId] = positionIn(cursor, Position) ?? [];
    const rows = await this.database.query<Dated<OldPlan>[]>(
      `SELECT id AS plan_id, status, objective, created_at, updated_at AS last_event_at,
              ${UNDOABLE_EFFECTS} AS undoable_effects, ${this.keptBecause} AS kept_because
       FROM project_plans plan WHERE ${IS_OLD} AND ($5::timestamptz IS NULL OR (created_at, id) > ($5, $6::uuid))
       ORDER BY created_at, id LIMIT $7`,
      [...scope, after, afterId, limit + 1],
    );
    return pageOf(
      rows.map((row) => ({ ...row, ...timesOf(row) })),
      limit,
      (last) => [last.created_at, last.plan_id],
    );
  }

  /** Judges the plan again once it is locked. One that someone else has locked is left for the next pass. */
  private remove(scope: unknown[], id: string, { keep_for }: RetentionConfig): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const locked = await sql.query<unknown[]>(
        "SELECT set_config('launchgate.removal_reason', $2, true) FROM project_plans WHERE id = $1 FOR UPDATE SKIP LOCKED",
        [id, `retention of ${keep_for.trim()}`],
      );
      if (locked.length === 0) return false;
      const [, count] = await sql.query<[unknown, number]>(
        `DELETE FROM project_plans plan WHERE id = $5 AND ${IS_OLD} AND ${this.keptBecause} IS NULL`,
        [...scope, id],
      );
      return count === 1;
    });
  }

  private async removeEmptySessions([tenant, before]: unknown[]): Promise<number> {
    const [, count] = await this.database.query<[unknown, number]>(
      `DELETE FROM sessions WHERE id IN (SELECT id FROM sessions session WHERE ${IS_EMPTY_SESSION} LIMIT $3 FOR UPDATE SKIP LOCKED)`,
      [tenant, before, BATCH],
    );
    return count;
  }
}

function timesOf({ created_at, last_event_at }: Dated<object>): { created_at: string; last_event_at: string } {
  return { created_at: created_at.toISOString(), last_event_at: last_event_at.toISOString() };
}
