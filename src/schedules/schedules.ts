import { randomUUID } from 'node:crypto';
import { IsNull, type DataSource, type EntityManager } from 'typeorm';
import type { Capsule } from '../domain/capsule/schema.js';
import { hasRole, type Principal } from '../domain/principal.js';
import { messageOf, Refusal } from '../domain/refusal.js';
import type { ScheduleDefinition } from '../domain/schedule.js';
import type { CapsuleChooser } from '../planner/choose-capsule.js';
import type { Config } from '../platform/config/load-config.js';
import type { Logger } from '../platform/log.js';
import { insertRows, updateRow } from '../platform/rows.js';
import { checkAnswers, withoutSecrets } from './check-answers.js';
import { assertCanOwn, DECLARED, declaredOwner } from './owners.js';
import { findSchedule } from './schedule-reader.js';
import { ScheduleRow } from './schedule.rows.js';
import type { ScheduleChange, ScheduleRequest } from './schedule.schema.js';
import type { SealedAnswers } from './sealed-answers.js';

const MOST_IN_A_TENANT = 1000;

type Authored = Pick<ScheduleRow, 'definition' | 'sealed_answers' | 'readers' | 'owner' | 'credential'>;

/** Every change of a schedule. It is committed here, and `ScheduleSync` brings Temporal in line with it. */
export class Schedules {
  constructor(
    private readonly database: DataSource,
    private readonly chooser: CapsuleChooser,
    private readonly answers: SealedAnswers,
    private readonly log: Logger,
  ) {}

  /** Returns the schedule's id. */
  async create(actor: Principal, { name, paused, ...definition }: ScheduleRequest): Promise<string> {
    assertCanOwn(actor);
    const { manager: sql } = this.database;
    const id = randomUUID();
    const authored = this.authored(actor, id, definition, this.checkedCapsule(actor, definition));
    if ((await sql.countBy(ScheduleRow, { tenant: actor.tenant, deleted_at: IsNull() })) >= MOST_IN_A_TENANT)
      throw new Refusal('limit_exceeded', `A tenant may have ${MOST_IN_A_TENANT} schedules. Delete one first.`);
    await this.insert(sql, actor, { id, name, paused, ...authored }).catch(refuseTwin);
    return id;
  }

  /** Whoever changes a schedule becomes its owner, so that nobody can write requests in another's name. */
  change(actor: Principal, id: string, { name, answers: given, ...changes }: ScheduleChange): Promise<void> {
    return this.edit(actor, id, 'admin', (row) => {
      assertNotDeclared(row);
      assertCanOwn(actor);
      const capsule = this.capsuleNamed(actor, changes.capsule ?? row.definition.capsule);
      // No other capsule is handed this one's secrets.
      const kept = capsule?.id === row.definition.capsule ? this.answers.open(row) : {};
      const answers = Object.fromEntries(
        Object.entries({ ...kept, ...given }).filter(([each]) => given?.[each] !== null),
      );
      const definition = { ...row.definition, ...changes, answers };
      return { name, ...this.authored(actor, row.id, definition, this.checkedCapsule(actor, definition)) };
    });
  }

  setPaused(actor: Principal, id: string, paused: boolean): Promise<void> {
    return this.edit(actor, id, 'operator', () => ({ paused }));
  }

  delete(actor: Principal, id: string): Promise<void> {
    return this.edit(actor, id, 'operator', (row) => {
      assertNotDeclared(row);
      return deletion();
    });
  }

  /** Makes the declared schedules those of this configuration. One that cannot work says so at each firing. */
  async declare({ file }: Config): Promise<void> {
    await this.database.transaction(async (sql) => {
      await sql.query("SELECT pg_advisory_xact_lock(hashtext('launchgate: declaring schedules'))");
      const stale = new Set(await sql.findBy(ScheduleRow, { credential: DECLARED, deleted_at: IsNull() }));
      for (const [tenant, { schedules }] of Object.entries(file.tenants)) {
        for (const [name, definition] of Object.entries(schedules)) {
          const owner = declaredOwner(tenant, name);
          const row = [...stale].find((each) => each.tenant === tenant && each.name === name);
          const id = row?.id ?? randomUUID();
          const authored = this.authored(owner, id, definition, this.capsuleIfSound(owner, definition));
          if (row) stale.delete(row);
          await (row
            ? this.update(sql, owner, row, authored)
            : this.insert(sql, owner, { id, name, paused: false, ...authored }));
        }
      }
      for (const row of stale) await this.update(sql, declaredOwner(row.tenant, row.name), row, deletion());
    });
  }

  private async edit(
    actor: Principal,
    id: string,
    role: 'operator' | 'admin',
    changesTo: (row: ScheduleRow) => Partial<ScheduleRow>,
  ): Promise<void> {
    const editing = this.database.transaction(async (sql) => {
      const row = await findSchedule(sql, actor, id, 'FOR NO KEY UPDATE');
      assertMayControl(actor, row, role);
      await this.update(sql, actor, row, changesTo(row));
    });
    await editing.catch(refuseTwin);
  }

  private async insert(
    sql: EntityManager,
    { tenant, subject }: Principal,
    row: Authored & Pick<ScheduleRow, 'id' | 'name' | 'paused'>,
  ): Promise<void> {
    const now = new Date();
    const times = { timed_since: now, sync_at: now, created_at: now, updated_at: now };
    const unset = { synced_for: null, sync_error: null, deleted_at: null };
    await insertRows(sql, ScheduleRow, [{ ...row, ...times, ...unset, tenant, updated_by: subject }]);
    this.log.info({ tenant, subject, schedule_id: row.id }, 'schedule created');
  }

  private async update(
    sql: EntityManager,
    { tenant, subject }: Principal,
    row: ScheduleRow,
    changes: Partial<ScheduleRow>,
  ): Promise<void> {
    const now = new Date();
    const timingOf = ({ definition, paused, deleted_at }: ScheduleRow): string =>
      JSON.stringify([definition.cron, definition.time_zone, paused, deleted_at]);
    const timing = timingOf(row) !== timingOf({ ...row, ...changes }) && { timed_since: now, sync_at: now };
    await updateRow(sql, ScheduleRow, row, { ...changes, ...timing, updated_at: now, updated_by: subject });
    this.log.info({ tenant, subject, schedule_id: row.id, fields: Object.keys(changes) }, 'schedule changed');
  }

  private authored(owner: Principal, id: string, definition: ScheduleDefinition, capsule?: Capsule): Authored {
    return {
      definition: { ...withoutSecrets(capsule, definition), capsule: capsule?.id ?? definition.capsule },
      sealed_answers: this.answers.seal(id, definition.answers),
      readers: capsule?.access?.read ?? null,
      owner: owner.subject,
      credential: owner.credential,
    };
  }

  private capsuleNamed(actor: Principal, name: string): Capsule | undefined {
    return this.chooser.named(actor, name, 'unknown_capsule').entry?.capsule;
  }

  private checkedCapsule(actor: Principal, definition: ScheduleDefinition): Capsule | undefined {
    const capsule = this.capsuleNamed(actor, definition.capsule);
    if (capsule) checkAnswers(capsule, definition);
    return capsule;
  }

  private capsuleIfSound(owner: Principal, definition: ScheduleDefinition): Capsule | undefined {
    try {
      return this.checkedCapsule(owner, definition);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.log.warn(
        { tenant: owner.tenant, subject: owner.subject },
        `a declared schedule will fail: ${messageOf(error)}`,
      );
      return undefined;
    }
  }
}

export function assertMayControl(actor: Principal, row: ScheduleRow, role: 'operator' | 'admin'): void {
  if (row.owner !== actor.subject && !hasRole(actor, role))
    throw new Refusal('forbidden', `Only the schedule's owner, ${row.owner}, or an ${role} may do this.`);
  if (row.deleted_at) throw new Refusal('invalid_state', 'This schedule has been deleted. Make a new one.');
}

function assertNotDeclared({ credential, tenant, name }: ScheduleRow): void {
  if (credential !== DECLARED) return;
  throw new Refusal(
    'invalid_state',
    `The configuration declares this schedule. Edit tenants.${tenant}.schedules.${name} there, or pause it.`,
  );
}

function deletion(): Partial<ScheduleRow> {
  return { deleted_at: new Date(), sealed_answers: null };
}

function refuseTwin(error: unknown): never {
  if ((error as { constraint?: string }).constraint !== 'schedules_by_name') throw error;
  throw new Refusal(
    'invalid_state',
    'You have a schedule of that name already. Change that one, or choose another name.',
  );
}
