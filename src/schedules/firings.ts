import { randomUUID } from 'node:crypto';
import type { DataSource, EntityManager } from 'typeorm';
import type { Keys } from '../access/keys.js';
import { digestOf } from '../domain/digest.js';
import { durationMs } from '../domain/duration.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { PlanStatus } from '../domain/run/states.js';
import type { Analyzer } from '../intake/analyzer.js';
import type { PlanChange } from '../plans/plan-change.js';
import { UnknownKey } from '../platform/cipher.js';
import type { Logger } from '../platform/log.js';
import { addFiring } from './note-firing.js';
import { ownerNow } from './owners.js';
import { findSchedule } from './schedule-reader.js';
import { FiringRow, ScheduleRow } from './schedule.rows.js';
import { assertMayControl } from './schedules.js';
import type { SealedAnswers } from './sealed-answers.js';

/** How long a process has a firing to itself. After that another may try, and only one of them can store a plan. */
const TURN_MS = 60_000;
const AT_ONCE = 8;
const SPELL_MS = 3000;
const UNENDED: PlanStatus[] = ['intake', 'review', 'approved', 'executing', 'needs_attention'];

type Settlement = Pick<FiringRow, 'outcome'> & Partial<Pick<FiringRow, 'reason' | 'plan_id'>>;

class SettledAlready extends Error {}

/** Turns each firing into one plan, or records why not. It runs in the API, which has the capsules and the planner. */
export class Firings {
  constructor(
    private readonly database: DataSource,
    private readonly analyzer: Analyzer,
    private readonly keys: Keys,
    private readonly answers: SealedAnswers,
    private readonly log: Logger,
  ) {}

  /** Works off a backlog in spells, so that the process can stop between two. */
  async planDue(): Promise<void> {
    const end = performance.now() + SPELL_MS;
    while ((await this.planSome()) && performance.now() < end);
  }

  /** A firing by hand. It needs no Temporal, and is made even if the schedule is paused or a plan still waits. */
  async trigger(actor: Principal, id: string, idempotencyKey?: string): Promise<FiringRow> {
    const { manager: sql } = this.database;
    const schedule = await findSchedule(sql, actor, id);
    assertMayControl(actor, schedule, 'operator');
    const firing = await addFiring(sql, schedule, {
      key: idempotencyKey ? digestOf([actor.subject, idempotencyKey]) : randomUUID(),
      due_at: new Date(),
      triggered_by: actor.subject,
      try_at: new Date(Date.now() + TURN_MS),
    });
    if (await sql.existsBy(FiringRow, { id: firing.id })) await this.plan(firing);
    return firing;
  }

  /** Takes only the oldest due firing of a schedule, so that its plans are made in order. Returns whether it found any. */
  private async planSome(): Promise<boolean> {
    const [due] = await this.database.query<[FiringRow[]]>(
      `UPDATE schedule_firings SET try_at = now() + $1 * interval '1 ms' WHERE id IN (
         SELECT id FROM schedule_firings firing WHERE outcome = 'due' AND try_at <= now() AND NOT EXISTS (
           SELECT FROM schedule_firings WHERE outcome = 'due' AND schedule_id = firing.schedule_id
             AND id <> firing.id AND (due_at < firing.due_at OR try_at > now()))
         ORDER BY due_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED)
       RETURNING *`,
      [TURN_MS, AT_ONCE],
    );
    const turns = due.map((firing) =>
      this.plan(firing).catch((error: unknown) =>
        this.log.error(
          { err: error, schedule_id: firing.schedule_id },
          'a firing made no plan; it will be tried again',
        ),
      ),
    );
    await Promise.all(turns);
    return due.length > 0;
  }

  private async plan(firing: FiringRow): Promise<void> {
    const { manager: sql } = this.database;
    const schedule = await sql.findOneByOrFail(ScheduleRow, { id: firing.schedule_id });
    const unplanned =
      (await this.obstacleTo(firing, schedule)) ?? (await this.request(firing, schedule).catch(failureOf));
    if (!unplanned || !(await settle(sql, firing, unplanned))) return;
    this.log.warn({ tenant: schedule.tenant, schedule_id: schedule.id, ...unplanned }, 'a firing made no plan');
  }

  private async obstacleTo(firing: FiringRow, schedule: ScheduleRow): Promise<Settlement | undefined> {
    const { catch_up, overlap } = schedule.definition;
    if (schedule.deleted_at) return { outcome: 'skipped', reason: 'The schedule was deleted first.' };
    if (Date.now() - firing.due_at.getTime() > durationMs(catch_up))
      return { outcome: 'missed', reason: `Its plan could not be made within the schedule's catch_up of ${catch_up}.` };
    if (firing.triggered_by !== null) return undefined;
    if (schedule.paused) return { outcome: 'skipped', reason: 'The schedule was paused first.' };
    if (overlap === 'allow') return undefined;
    const [earlier] = await this.database.query<{ id: string; status: PlanStatus }[]>(
      `SELECT plan.id, status FROM project_plans plan JOIN schedule_firings ON plan_id = plan.id
       WHERE plan.tenant = $1 AND status = ANY ($2) AND schedule_id = $3 LIMIT 1`,
      [schedule.tenant, UNENDED, schedule.id],
    );
    return (
      earlier && { outcome: 'skipped', reason: `The plan ${earlier.id} has not ended: it is "${earlier.status}".` }
    );
  }

  /** The plan and the firing's outcome commit together, so however often this runs, a firing has one plan. */
  private async request(firing: FiringRow, schedule: ScheduleRow): Promise<undefined> {
    const { id, name, credential, definition } = schedule;
    const { capsule, budget, prompt = name } = definition;
    const origin = { schedule_id: id, name, due_at: firing.due_at.toISOString(), triggered_by: firing.triggered_by };
    const answers = this.answers.open(schedule);
    const request = { prompt, capsule, answers, accept_defaults: true, budget, metadata: { schedule: origin } };
    const alongside = async (change: PlanChange): Promise<void> => {
      if (!(await settle(change.sql, firing, { outcome: 'planned', plan_id: change.plan.id })))
        throw new SettledAlready();
      change.record('schedule.fired', { ...origin, firing_id: firing.id, credential }, 'system:schedule');
    };
    await this.analyzer.analyze(await ownerNow(this.keys, schedule), request, { alongside });
    return undefined;
  }
}

/** Any other error may pass, and leaves the firing due. */
function failureOf(error: unknown): Settlement | undefined {
  if (error instanceof SettledAlready) return undefined;
  if (error instanceof Refusal || error instanceof UnknownKey) return { outcome: 'failed', reason: error.message };
  throw error;
}

/** Returns whether the firing was still due. */
async function settle(sql: EntityManager, { id }: FiringRow, settlement: Settlement): Promise<boolean> {
  const reason = settlement.reason?.replaceAll('\0', '') ?? null;
  const { affected } = await sql.update(FiringRow, { id, outcome: 'due' }, { ...settlement, reason });
  return affected === 1;
}
