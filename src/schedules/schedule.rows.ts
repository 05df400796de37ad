import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { ScheduleDefinition } from '../domain/schedule.js';
import { PlanRow } from '../plans/tables/index.js';

@Entity('schedules')
@Index('schedules_by_name', ['tenant', 'name', 'owner'], { unique: true, where: 'deleted_at IS NULL' })
@Index('schedules_to_sync', ['sync_at'], { where: 'sync_at IS NOT NULL' })
export class ScheduleRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') tenant!: string;
  @Column('text') name!: string;
  /** As it may be shown: its secret answers are masked. */
  @Column('json') definition!: ScheduleDefinition;
  /** All of its answers, encrypted. Null once it is deleted. */
  @Column('text', { nullable: true }) sealed_answers!: string | null;
  @Column('text') owner!: string;
  /** What the owner's rights are read from, at each firing. */
  @Column('text') credential!: string;
  /** The groups that may read it; null for everyone in the tenant. */
  @Column('text', { array: true, nullable: true }) readers!: string[] | null;
  @Column('boolean') paused!: boolean;

  /** When its times last changed, or it was paused, resumed or deleted. No firing from before then counts. */
  @Column('timestamptz') timed_since!: Date;
  /** The `timed_since` that Temporal was last seen to agree with. */
  @Column('timestamptz', { nullable: true }) synced_for!: Date | null;
  @Column('text', { nullable: true }) sync_error!: string | null;
  /** When to compare it with Temporal next. Null once it is gone from there. */
  @Column('timestamptz', { nullable: true }) sync_at!: Date | null;

  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz') updated_at!: Date;
  @Column('text') updated_by!: string;
  /** The row stays, as the record of what made its plans. */
  @Column('timestamptz', { nullable: true }) deleted_at!: Date | null;
}

export const FIRING_OUTCOMES = ['due', 'planned', 'skipped', 'missed', 'failed'] as const;
export type FiringOutcome = (typeof FIRING_OUTCOMES)[number];

@Entity('schedule_firings')
@Index('schedule_firings_once', ['schedule_id', 'key'], { unique: true })
@Index('schedule_firings_newest', ['schedule_id', 'due_at', 'id'])
@Index('schedule_firings_by_plan', ['plan_id'])
@Index('schedule_firings_due', ['due_at'], { where: "outcome = 'due'" })
export class FiringRow {
  @PrimaryColumn('uuid') id!: string;

  @Column('uuid')
  @ForeignKey(() => ScheduleRow)
  schedule_id!: string;

  @Column('text') tenant!: string;
  /** The same however often one firing is reported. */
  @Column('text') key!: string;
  @Column('timestamptz') due_at!: Date;
  /** Null where the clock fired it. */
  @Column('text', { nullable: true }) triggered_by!: string | null;
  @Column('text') outcome!: FiringOutcome;
  @Column('text', { nullable: true }) reason!: string | null;

  @Column('uuid', { nullable: true })
  @ForeignKey(() => PlanRow, { onDelete: 'SET NULL' })
  plan_id!: string | null;

  /** While it is due, no process takes it before this time. */
  @Column('timestamptz') try_at!: Date;
}

export const SCHEDULE_TABLES = [ScheduleRow, FiringRow];
