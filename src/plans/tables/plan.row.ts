import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Budget, Spend } from '../../domain/gate/budget.js';
import type { Approval } from '../../domain/gate/gate.js';
import type { JsonObject } from '../../domain/json.js';
import type { Hold } from '../../domain/run/hold.js';
import type { PlanStatus } from '../../domain/run/states.js';

// Columns are `json`, not `jsonb`: it keeps key order and NUL, so what is read is what was hashed.

/** The row that every change of a plan locks. What may be large is not loaded with it. */
@Entity('project_plans')
@Index('project_plans_newest', ['tenant', 'created_at', 'id'])
@Index('project_plans_by_status', ['tenant', 'status', 'created_at', 'id'])
@Index('project_plans_by_capsule', ['tenant', 'capsule', 'created_at', 'id'])
@Index('project_plans_by_requester', ['tenant', 'requester', 'created_at', 'id'])
@Index('project_plans_by_text', { synchronize: false })
@Index('project_plans_by_session', ['tenant', 'session_id', 'created_at'], { where: 'session_id IS NOT NULL' })
@Index('project_plans_by_trace', ['trace_id'])
@Index('project_plans_expiring', ['expires_at'], { where: 'expires_at IS NOT NULL' })
@Index('project_plans_held', ['tenant', 'id'], { where: 'hold IS NOT NULL' })
@Index('project_plans_idempotency', ['tenant', 'requester', 'idempotency_key'], {
  unique: true,
  where: 'idempotency_key IS NOT NULL',
})
export class PlanRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') tenant!: string;
  @Column('text') requester!: string;
  @Column('text', { nullable: true }) session_id!: string | null;
  /** `session_id` names a session of its requester, and is no mere label. */
  @Column('boolean', { default: false }) in_session!: boolean;
  @Column('text', { nullable: true }) persona!: string | null;
  @Column('text') trace_id!: string;
  /** The span that asked for it, and whether that trace is sampled, as W3C Trace Context writes them. */
  @Column('text', { nullable: true }) traceparent!: string | null;
  @Column('text', { select: false }) prompt?: string;
  @Column('json', { select: false }) metadata?: JsonObject;
  @Column('text', { nullable: true }) idempotency_key!: string | null;
  /** Keyed, because the request may hold a secret. */
  @Column('text', { nullable: true }) request_fingerprint!: string | null;

  @Column('text') status!: PlanStatus;
  @Column('text') objective!: string;
  @Column('text', { nullable: true }) capsule!: string | null;
  /** The groups that may read it; null for everyone in the tenant. */
  @Column('text', { array: true, nullable: true }) readers!: string[] | null;
  @Column('text', { array: true }) editors!: string[];
  /** The revision in force. It falls behind `last_revision` when an amendment is withdrawn. */
  @Column('integer') revision!: number;
  @Column('integer') last_revision!: number;
  @Column('text', { nullable: true }) digest!: string | null;
  /** Those that its latest revision may call, for finding the plans that depend on one. */
  @Column('text', { array: true, default: '{}', select: false }) tools?: string[];
  @Column('json') approvals!: Approval[];
  /** The latest run; 0 before the first. */
  @Column('integer') run!: number;
  @Column('json', { select: false }) outputs?: JsonObject;
  /** Set after a restore, until an operator resumes it. */
  @Column('json', { nullable: true }) hold?: Hold | null;
  /** When an operator last said that nothing of it had run since a backup. */
  @Column('timestamptz', { nullable: true }) cleared_at?: Date | null;

  /** What the request asked for. The ceiling is this narrowed by the tenant's budget of today. */
  @Column('json') budget!: Budget;
  @Column('json') spent!: Spend;
  /** Goes up whenever a secret is added. */
  @Column('integer') secrets_version!: number;
  @Column('integer') event_seq!: number;
  @Column('text', { nullable: true }) event_hash!: string | null;

  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz') updated_at!: Date;
  @Column('timestamptz', { nullable: true }) routed_at!: Date | null;
  /** When its latest revision was made, and so since when that waits for answers or for approval. */
  @Column('timestamptz', { nullable: true }) revised_at!: Date | null;
  @Column('timestamptz', { nullable: true }) approved_at!: Date | null;
  @Column('timestamptz', { nullable: true }) started_at!: Date | null;
  @Column('timestamptz', { nullable: true }) completed_at!: Date | null;
  @Column('timestamptz', { nullable: true }) expires_at!: Date | null;
}
