import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { PlanStatus } from '../../domain/run/states.js';

/** All that is left of a plan. A trigger writes it, and the database refuses to change it. */
@Entity('removed_plans')
@Index('removed_plans_newest', ['tenant', 'removed_at', 'plan_id'])
export class RemovedPlanRow {
  @PrimaryColumn('uuid') plan_id!: string;
  @Column('text') tenant!: string;
  @Column('text') status!: PlanStatus;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz') last_event_at!: Date;
  @Column('integer') event_seq!: number;
  @Column('text', { nullable: true }) head!: string | null;
  @Column('integer') undoable_effects!: number;
  @Column('timestamptz') removed_at!: Date;
  @Column('text') reason!: string;
}
