import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { JsonObject } from '../../domain/json.js';
import { PlanPart } from './plan-part.js';

/** The database refuses to change one. */
@Entity('project_plan_events')
@Index('project_plan_events_by_time', ['tenant', 'at', 'plan_id', 'seq'])
@Index('project_plan_events_of_all_tenants', ['at'])
@Index('project_plan_events_by_type', ['tenant', 'type', 'at'], {
  where: "type NOT IN ('step.started', 'step.completed')",
})
@Index('project_plan_events_by_kind', ['tenant', 'kind', 'at'], { where: 'kind IS NOT NULL' })
@Index('project_plan_events_by_actor', ['tenant', 'actor', 'at'], { where: "actor <> 'system:worker'" })
export class EventRow extends PlanPart {
  @PrimaryColumn('integer') seq!: number;
  @Column('uuid') id!: string;
  @Column('text') type!: string;
  /** A decision's `data.kind`, for searching. */
  @Column('text', { nullable: true }) kind!: string | null;
  @Column('timestamptz') at!: Date;
  @Column('text') actor!: string;
  @Column('text') trace_id!: string;
  @Column('json') data!: JsonObject;
  @Column('text', { nullable: true }) prev_hash!: string | null;
  @Column('text') hash!: string;
}

@Entity('project_plan_secrets')
export class SecretRow extends PlanPart {
  @PrimaryColumn('text') reference!: string;
  /** Whether results and errors that repeat it are masked. */
  @Column('boolean') masks!: boolean;
  @Column('text') ciphertext!: string;
}

/** The signature over a run's end. The database refuses to change one. */
@Entity('project_plan_receipts')
export class ReceiptRow extends PlanPart {
  @PrimaryColumn('integer') run!: number;
  @Column('integer') revision!: number;
  /** Of the run's `run.finished`, the last event that the signature covers. */
  @Column('integer') seq!: number;
  @Column('text') signature!: string;
}
