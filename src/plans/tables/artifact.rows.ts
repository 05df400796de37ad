import { Column, Entity, PrimaryColumn } from 'typeorm';
import { PlanPart } from './plan-part.js';

/** A file that a step's tool returned. */
@Entity('project_plan_artifacts')
export class ArtifactRow extends PlanPart {
  /** Counts from 1 in each plan. */
  @PrimaryColumn('integer') number!: number;
  @Column('integer') run!: number;
  @Column('text') step_id!: string;
  @Column('text') name!: string;
  @Column('text') mime_type!: string;
  @Column('integer') bytes!: number;
  @Column('text') hash!: string;
  @Column('timestamptz') created_at!: Date;
}

/** The bytes, once for all of a plan's artifacts that have them. */
@Entity('project_plan_files')
export class FileRow extends PlanPart {
  @PrimaryColumn('text') hash!: string;
  @Column('bytea') content!: Buffer;
}
