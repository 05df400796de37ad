import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Basis, Outline, ToolSuggestion } from '../../domain/draft.js';
import type { Answer, AnswerSource } from '../../domain/intake/answers.js';
import type { Manifest } from '../../domain/manifest/manifest.js';
import type { ModuleStatus } from '../../domain/run/states.js';
import { PlanPart } from './plan-part.js';

/** The database refuses to change one. */
@Entity('project_plan_revisions')
export class RevisionRow extends PlanPart {
  @PrimaryColumn('integer') number!: number;
  @Column('text') author!: string;
  @Column('timestamptz') created_at!: Date;
  @Column('text', { nullable: true }) digest!: string | null;
  @Column('json') basis!: Basis;
  @Column('json') outline!: Outline;
  @Column('json', { nullable: true }) manifest!: Manifest | null;
}

/** Kept for each run, so that drafting an amendment leaves the last run's states as they are. */
@Entity('project_plan_modules')
export class ModuleRow extends PlanPart {
  @PrimaryColumn('integer') run!: number;
  @PrimaryColumn('text') id!: string;
  @Column('text') status!: ModuleStatus;
}

/** The answers of the revision in force. */
@Entity('project_plan_answers')
export class AnswerRow extends PlanPart {
  @PrimaryColumn('text') question_id!: string;
  @Column('integer') position!: number;
  @Column('json', { nullable: true }) value!: Answer['value'];
  @Column('text') source!: AnswerSource;
}

/** The servers that the revision in force chose. */
@Entity('project_plan_tool_bindings')
export class ToolBindingRow extends PlanPart implements ToolSuggestion {
  @PrimaryColumn('text') type!: string;
  @Column('text') preferred!: string;
  @Column('text', { array: true }) alternatives!: string[];
  @Column('text', { nullable: true }) chosen!: string | null;
  @Column('text') reason!: string;
  @Column('text', { array: true }) credentials!: string[];
}
