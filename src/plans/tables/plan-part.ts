import { Column, ForeignKey, PrimaryColumn } from 'typeorm';
import { PlanRow } from './plan.row.js';

/** A row that belongs to one plan, and goes only when the whole plan does. */
export abstract class PlanPart {
  @PrimaryColumn('uuid')
  @ForeignKey(() => PlanRow, { onDelete: 'CASCADE' })
  plan_id!: string;

  @Column('text') tenant!: string;
}
