import type { DataSource, EntityManager } from 'typeorm';
import { z } from 'zod';
import { hasRole, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { firingsAfter } from '../domain/schedule.js';
import { pageOf, positionIn, type Page, type PageQuery } from '../platform/paging.js';
import { DECLARED } from './owners.js';
import type { FiringRow, ScheduleRow } from './schedule.rows.js';
import type { FiringView, ScheduleView } from './schedule.schema.js';

const NEXT = 5;
const RECENT = 10;
/** As for plans. It uses the parameters $1 to $4. */
const READABLE = 'tenant = $1 AND (readers IS NULL OR owner = $2 OR readers && $3 OR $4)';
const FIRINGS = `SELECT firing.*, plan.status AS plan_status
                 FROM schedule_firings firing LEFT JOIN project_plans plan ON plan.id = firing.plan_id`;
const NEWEST_FIRST = 'ORDER BY firing.due_at DESC, firing.id DESC';

type Firing = FiringRow & Pick<FiringView, 'plan_status'>;

const readerOf = (actor: Principal): unknown[] => [actor.tenant, actor.subject, actor.groups, hasRole(actor, 'admin')];

export async function findSchedule(
  sql: EntityManager,
  actor: Principal,
  id: string,
  lock: '' | 'FOR NO KEY UPDATE' = '',
): Promise<ScheduleRow> {
  const [row] = await sql.query<ScheduleRow[]>(`SELECT * FROM schedules WHERE ${READABLE} AND id = $5 ${lock}`, [
    ...readerOf(actor),
    z.guid().safeParse(id).data ?? null,
  ]);
  if (row) return row;
  throw new Refusal('not_found', 'There is no such schedule. GET /v1/schedules lists those that you may read.');
}

export class ScheduleReader {
  constructor(private readonly database: DataSource) {}

  async view(actor: Principal, id: string): Promise<ScheduleView> {
    const row = await findSchedule(this.database.manager, actor, id);
    return viewOf(actor, row, await this.recentFirings([row]));
  }

  async list(actor: Principal, { limit, cursor }: PageQuery): Promise<Page<ScheduleView>> {
    const [name, id] = positionIn(cursor, z.tuple([z.string().regex(/^[\w-]+$/), z.guid()])) ?? [];
    const rows = await this.database.query<ScheduleRow[]>(
      `SELECT * FROM schedules WHERE ${READABLE} AND deleted_at IS NULL AND ($5::text IS NULL OR (name, id) > ($5, $6))
       ORDER BY name, id LIMIT $7`,
      [...readerOf(actor), name, id, limit + 1],
    );
    const firings = await this.recentFirings(rows);
    const views = rows.map((row) => viewOf(actor, row, firings));
    return pageOf(views, limit, (last) => [last.name, last.schedule_id]);
  }

  async firings(actor: Principal, id: string, { limit, cursor }: PageQuery): Promise<Page<FiringView>> {
    const schedule = await findSchedule(this.database.manager, actor, id);
    const [dueAt, firingId] = positionIn(cursor, z.tuple([z.iso.datetime(), z.guid()])) ?? [];
    const rows = await this.database.query<Firing[]>(
      `${FIRINGS} WHERE schedule_id = $1 AND ($2::timestamptz IS NULL OR (due_at, firing.id) < ($2, $3))
       ${NEWEST_FIRST} LIMIT $4`,
      [schedule.id, dueAt, firingId, limit + 1],
    );
    return pageOf(rows.map(firingViewOf), limit, (last) => [last.due_at, last.firing_id]);
  }

  async firing({ schedule_id, key }: Pick<FiringRow, 'schedule_id' | 'key'>): Promise<FiringView> {
    const [row] = await this.database.query<[Firing]>(`${FIRINGS} WHERE schedule_id = $1 AND key = $2`, [
      schedule_id,
      key,
    ]);
    return firingViewOf(row);
  }

  private recentFirings(schedules: readonly ScheduleRow[]): Promise<Firing[]> {
    return this.database.query<Firing[]>(
      `SELECT firing.* FROM unnest($1::uuid[]) wanted,
       LATERAL (${FIRINGS} WHERE schedule_id = wanted ${NEWEST_FIRST} LIMIT ${RECENT}) firing ${NEWEST_FIRST}`,
      [schedules.map(({ id }) => id)],
    );
  }
}

function viewOf(actor: Principal, row: ScheduleRow, firings: readonly Firing[]): ScheduleView {
  const { id, tenant, name, owner, definition, paused, sync_error, updated_by } = row;
  const recent = firings.filter(({ schedule_id }) => schedule_id === id).map(firingViewOf);
  const next = paused || row.deleted_at ? [] : firingsAfter(definition, new Date(), NEXT);
  const isInControl = hasRole(actor, 'operator') || (owner === actor.subject && hasRole(actor, 'requester'));
  return {
    schedule_id: id,
    tenant,
    name,
    owner,
    declared: row.credential === DECLARED,
    ...definition,
    prompt: definition.prompt ?? name,
    paused,
    next_firings: next.map((time) => time.toISOString()),
    recent_firings: recent,
    last_error: recent.find(({ outcome }) => outcome !== 'due' && outcome !== 'skipped')?.reason ?? null,
    in_sync: sync_error === null && row.synced_for?.getTime() === row.timed_since.getTime(),
    sync_error,
    allowed: { actions: isInControl && !row.deleted_at ? [paused ? 'resume' : 'pause', 'trigger'] : [] },
    created_at: row.created_at.toISOString(),
    updated_at: row.updated_at.toISOString(),
    updated_by,
    deleted_at: row.deleted_at?.toISOString() ?? null,
  };
}

function firingViewOf({ id, due_at, triggered_by, outcome, reason, plan_id, plan_status }: Firing): FiringView {
  return { firing_id: id, due_at: due_at.toISOString(), triggered_by, outcome, reason, plan_id, plan_status };
}
