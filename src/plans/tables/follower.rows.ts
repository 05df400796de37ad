import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { PlanPart } from './plan-part.js';

/** A subscription that outlives its process. */
@Entity('event_followers')
export class FollowerRow {
  @PrimaryColumn('text') name!: string;
  /** Each event that it wants from before this time is under one of its cursors. */
  @Column('timestamptz') read_until!: Date;
}

/** How far one subscription has got in one plan. */
@Entity('project_plan_cursors')
@Index('project_plan_cursors_behind', ['follower', 'due_at'], { where: 'seq < last_seq' })
export class CursorRow extends PlanPart {
  @PrimaryColumn('text') follower!: string;
  /** The last event that was handled. */
  @Column('integer') seq!: number;
  /** The last event that is known to be wanted. */
  @Column('integer') last_seq!: number;
  @Column('integer') failures!: number;
  /** No process takes it before this: another has it, or it is backing off. */
  @Column('timestamptz') due_at!: Date;
}
