import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Approval } from '../../domain/gate/gate.js';
import type { Json, JsonObject } from '../../domain/json.js';
import type { Action, Call, ManifestStep } from '../../domain/manifest/manifest.js';
import type { StepError, Tries } from '../../domain/run/one-step.js';
import type { Counts, Goal } from '../../domain/run/outlook.js';
import type { Progress } from '../../domain/run/progress.js';
import type { InputReply, StepQuestion } from '../../domain/run/question.js';
import type { Delay, StepState } from '../../domain/run/states.js';
import { PlanPart } from './plan-part.js';

export type RunOutcome = 'completed' | 'failed' | 'cancelled' | 'undone';

/** One approval's run. The unique revision is why an approval starts at most one. */
@Entity('project_plan_runs')
@Index('project_plan_runs_one_for_a_revision', ['plan_id', 'revision'], { unique: true })
@Index('project_plan_runs_owed', ['plan_id'], { where: 'wakes > wakes_delivered' })
@Index('project_plan_runs_queued', ['tenant', 'approved_at'], { where: "state = 'queued'" })
@Index('project_plan_runs_unfinished', ['checked_at'], { where: "state IN ('queued', 'live')" })
export class RunRow extends PlanPart {
  @PrimaryColumn('integer') number!: number;
  @Column('integer') revision!: number;
  @Column('text') digest!: string;
  @Column('text') policy_hash!: string;
  @Column('text') action!: Action;
  @Column('json') approvals!: Approval[];
  /** `interrupted`: a person ended its workflow, and it waits for `resume`. */
  @Column('text') state!: 'queued' | 'live' | 'interrupted' | 'finished';
  @Column('text') goal!: Goal;
  @Column('text', { nullable: true }) outcome!: RunOutcome | null;
  @Column('json') counts!: Counts;
  /** The manifest's outputs, and what waits for what in it, for ending and undoing the run. */
  @Column('json', { select: false }) outputs?: JsonObject;
  @Column('json', { select: false }) order?: Record<string, string[]>;

  @Column('text') workflow_id!: string;
  /** The workflow is owed a signal while these differ. */
  @Column('integer') wakes!: number;
  @Column('integer') wakes_delivered!: number;
  /** When Temporal was last asked whether it still has the workflow. */
  @Column('timestamptz') checked_at!: Date;

  @Column('timestamptz', { nullable: true }) attention_since!: Date | null;
  @Column('timestamptz') approved_at!: Date;
  @Column('timestamptz', { nullable: true }) started_at!: Date | null;
  @Column('timestamptz', { nullable: true }) finished_at!: Date | null;
}

/** A step of a run. This row, not Temporal, decides whether its call is made. An undo's id is `<step>@<run>`. */
@Entity('project_plan_tasks')
@Index('project_plan_tasks_open', ['plan_id', 'run', 'state'], {
  where: "state IN ('ready', 'running', 'checking', 'asking', 'waiting', 'unknown', 'paused', 'failed')",
})
@Index('project_plan_tasks_by_effect', ['plan_id', 'effect_id'], { where: 'effect_id IS NOT NULL' })
export class TaskRow extends PlanPart {
  @PrimaryColumn('integer') run!: number;
  /** In byte order, so that the members of a for_each lie together. */
  @PrimaryColumn('text', { collation: 'C' }) id!: string;
  @Column('integer') position!: number;
  @Column('text') module!: string;
  /** What `steps.<id>` finds it by: its for_each, or else its id. */
  @Column('text') name!: string;
  @Column('text') title!: string;
  @Column('text') tool!: string;
  /** Null for a step that was skipped before approval. */
  @Column('json', { nullable: true }) step!: ManifestStep | null;

  @Column('text') state!: StepState;
  @Column('integer') attempts!: number;
  @Column('json') tries!: Tries;
  /** Names the latest call. A person's decision clears it, so that a late answer changes nothing. */
  @Column('uuid', { nullable: true }) claim!: string | null;
  /** The last claim whose outcome is recorded, so that recording is safe to repeat. */
  @Column('uuid', { nullable: true }) answered_claim!: string | null;
  @Column('timestamptz', { nullable: true }) not_before!: Date | null;
  @Column('text', { nullable: true }) waits_for!: Delay | null;
  /** Of the call that it makes next; null for the workflow's own. */
  @Column('text', { nullable: true }) task_queue!: string | null;
  /** Its timeout is short enough for the quick lane. */
  @Column('boolean', { default: false }) is_quick!: boolean;
  /** The last that it put to a person. */
  @Column('json', { nullable: true, select: false }) question?: StepQuestion | null;
  /** The answer to that, for the worker that holds the call. */
  @Column('json', { nullable: true }) reply!: InputReply | null;
  /** Of its latest call. It is off the chain, and written without the plan's lock. */
  @Column('json', { nullable: true, select: false }) progress?: Progress | null;
  /** Who has asked for which resolution, where it takes several people. */
  @Column('json', { nullable: true }) votes!: Record<string, Approval[]> | null;

  @Column('text', { nullable: true }) call_hash!: string | null;
  @Column('json', { nullable: true, select: false }) result?: Json;
  @Column('integer') result_bytes!: number;
  @Column('json', { nullable: true }) error!: StepError | null;
  @Column('uuid', { nullable: true }) audit_id!: string | null;
  /** The `step.started` of its latest call, which the tool was told. */
  @Column('uuid', { nullable: true }) call_audit_id!: string | null;

  /** The effect that it made, or that an amendment kept for it. */
  @Column('text', { nullable: true }) effect_id!: string | null;
  /** Set only on the row that made the effect. */
  @Column('text', { nullable: true }) standing!: 'live' | 'left' | 'overwritten' | 'undone' | null;
  /** It changed what an earlier run made, so a rollback must not take it back. */
  @Column('boolean') overwrote!: boolean;
  @Column('json', { nullable: true }) undo!: Call | null;

  @Column('timestamptz', { nullable: true }) started_at!: Date | null;
  @Column('timestamptz', { nullable: true }) finished_at!: Date | null;
}

/** A node of a run's graph, with a count of what it still waits for. */
@Entity('project_plan_waits')
export class WaitRow extends PlanPart {
  @PrimaryColumn('integer') run!: number;
  @PrimaryColumn('text') id!: string;
  @Column('text') kind!: 'step' | 'module' | 'join';
  @Column('integer') waits!: number;
  @Column('text', { array: true }) frees!: string[];
}
