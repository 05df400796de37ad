import { randomUUID } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { sealEvent, type PlanEvent } from '../domain/chain.js';
import type { Decision } from '../domain/draft.js';
import type { Json, JsonObject } from '../domain/json.js';
import { assertMove, PLAN_TRANSITIONS, type PlanStatus } from '../domain/run/states.js';
import type { TenantConfig } from '../platform/config/schema.js';
import { changedFields, insertRows, updateRow } from '../platform/rows.js';
import { readRun } from './results.js';
import type { Signer } from './signer.js';
import { EventRow, PlanRow, RunRow, SecretRow } from './tables/index.js';
import type { Secrets, Vault } from './vault.js';

export type EventData = Record<string, Json | undefined>;

/** The fields of an event that a person writes freely. */
const REMARKS = ['reason', 'comment'];
const WITHHELD = "[withheld: the plan's secrets cannot be read, so they cannot be masked]";

export interface ChangeContext {
  sql: EntityManager;
  actor: string;
  /** The database's clock, read once the plan was locked. Every process judges deadlines by it. */
  now: Date;
  /** `performance.now()` from just before that. */
  begunAt: number;
  tenant: TenantConfig;
  vault: Vault;
  signer: Signer;
  /** The plan's secrets, where a person makes the change; `unreadable` if their key is missing. */
  secrets?: Secrets | 'unreadable';
}

/**
 * A plan while its row is locked. Assign to the fields of `plan` and of its runs; they are written, with the events
 * recorded here, when the change commits.
 */
export class PlanChange {
  readonly sql: EntityManager;
  readonly now: Date;
  readonly events: PlanEvent[] = [];
  private readonly before: PlanRow;
  private secrets: ChangeContext['secrets'];
  private readonly runs = new Map<number, { row: RunRow; before: RunRow }>();

  constructor(
    readonly plan: PlanRow,
    readonly context: ChangeContext,
    runs: readonly RunRow[],
  ) {
    this.sql = context.sql;
    this.now = context.now;
    this.secrets = context.secrets;
    this.before = { ...plan };
    for (const row of runs) this.track(row);
  }

  /** The columns that every row of the plan has. */
  get part(): { plan_id: string; tenant: string } {
    return { plan_id: this.plan.id, tenant: this.plan.tenant };
  }

  /** The runs whose workflows this change owes a signal. */
  get woken(): RunRow[] {
    return [...this.runs.values()].filter(({ row, before }) => row.wakes > before.wakes).map(({ row }) => row);
  }

  record(type: string, data: EventData = {}, actor = this.context.actor): PlanEvent {
    const { plan } = this;
    const remarks = (type === 'decision.recorded' ? [] : REMARKS).flatMap((field) => {
      const text = data[field];
      return typeof text === 'string' ? [[field, this.withoutSecrets(text)] as const] : [];
    });
    const event = sealEvent({
      id: randomUUID(),
      plan_id: plan.id,
      seq: ++plan.event_seq,
      type,
      at: this.now.toISOString(),
      actor,
      trace_id: plan.trace_id,
      data: { ...data, ...Object.fromEntries(remarks) } as JsonObject,
      prev_hash: plan.event_hash,
    });
    plan.event_hash = event.hash;
    this.events.push(event);
    return event;
  }

  /** What a person writes stays in the record for good. `record` does this to a reason and a comment. */
  withoutSecrets(text: string): string {
    return this.secrets === 'unreadable' ? WITHHELD : (this.secrets?.mask().text(text) ?? text);
  }

  decide(decision: Decision): void {
    this.record('decision.recorded', { ...decision, revision: this.plan.revision });
  }

  moveTo(status: PlanStatus): void {
    assertMove<PlanStatus>(PLAN_TRANSITIONS, this.plan.status, status);
    this.plan.status = status;
  }

  async run(number = this.plan.run): Promise<RunRow> {
    const known = this.runs.get(number)?.row;
    if (known) return known;
    const row = await readRun(this.sql, this.plan.id, number);
    if (!row) throw new Error(`plan ${this.plan.id} has no run ${number}`);
    this.track(row);
    return row;
  }

  async addRun(row: RunRow): Promise<void> {
    await insertRows(this.sql, RunRow, [row]);
    this.track(row);
  }

  async keep(secrets: Secrets): Promise<void> {
    const { added } = secrets;
    if (added.length === 0) return;
    this.secrets = secrets;
    await insertRows(this.sql, SecretRow, added, 'ON CONFLICT DO NOTHING');
    this.plan.secrets_version++;
  }

  async write(): Promise<void> {
    const rows = this.events.map((event): EventRow => {
      const kind = event.type === 'decision.recorded' ? (event.data.kind as string) : null;
      return { ...event, tenant: this.plan.tenant, at: this.now, kind };
    });
    await insertRows(this.sql, EventRow, rows);
    for (const { row, before } of this.runs.values())
      await updateRow(this.sql, RunRow, row, changedFields(before, row));
    if (rows.length > 0) this.plan.updated_at = this.now;
    await updateRow(this.sql, PlanRow, this.plan, changedFields(this.before, this.plan));
  }

  private track(row: RunRow): void {
    this.runs.set(row.number, { row, before: { ...row } });
  }
}
