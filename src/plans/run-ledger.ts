import type { Json } from '../domain/json.js';
import { undoSchedule } from '../domain/manifest/effects.js';
import { nextMove, type Move, type Outcome, type Tries } from '../domain/run/one-step.js';
import { countOf, isStopping, outlookOf, type Goal } from '../domain/run/outlook.js';
import { NO_ANSWER } from '../domain/run/question.js';
import {
  assertMove,
  DISPATCHED,
  HELD,
  PASSED,
  QUESTIONING,
  STEP_TRANSITIONS,
  type StepState,
} from '../domain/run/states.js';
import { insertRows, selectRows, updateRow } from '../platform/rows.js';
import { finishRun } from './finish-run.js';
import { readHistory } from './history.js';
import { holdIfRestored } from './hold.js';
import type { EventData, PlanChange } from './plan-change.js';
import type { Due } from './report.js';
import { RunModules, type KnownModule } from './run-modules.js';
import { newTask, release, START, storeWaits } from './schedule.js';
import { bookEffects } from './step-effects.js';
import { recordMove } from './step-event.js';
import { TaskRow, type RunRow } from './tables/index.js';

export interface StepDetails {
  /** The result, for a move to `completed`. */
  payload?: Json;
  /** In place of a result: the earlier effect that stands for the step. */
  keeps?: string;
  /** In place of the event that the new state has. */
  type?: string;
  event?: EventData;
  row?: Partial<TaskRow>;
}

const TROUBLE: readonly StepState[] = ['unknown', 'paused', 'failed'];

/** Every move of a step, and all that follows from it for its module, its run and its plan, within one change. */
export class RunLedger {
  /** The steps that this change made ready. */
  readonly freed: Due[] = [];
  readonly modules: RunModules;

  constructor(
    private readonly change: PlanChange,
    readonly run: RunRow,
    module?: KnownModule,
  ) {
    this.modules = new RunModules(change, run.number, module);
  }

  /** What follows an outcome for this step, given where the run stands now. */
  moveAfter(outcome: Outcome, task: TaskRow, connectWithinMs: number, tries: Tries = task.tries): Move {
    if (!task.step) throw new Error(`step ${task.id} makes no call`);
    const isEnding = this.run.state === 'finished' || isStopping(this.run.goal);
    const now = this.change.now.getTime();
    return nextMove(outcome, { step: task.step, state: task.state, tries, now, isStopping: isEnding, connectWithinMs });
  }

  /** Moves the step, and updates `task` to match. Call `conclude` after the last move of a change. */
  async move(task: TaskRow, move: Move, details: StepDetails = {}): Promise<void> {
    const { change, run } = this;
    const [from, to] = [task.state, move.state];
    assertMove<StepState>(STEP_TRANSITIONS, from, to);
    const books = await bookEffects(change, task, move, details);
    const isOver = !DISPATCHED.includes(to) && !QUESTIONING.includes(to);
    const row: Partial<TaskRow> = {
      state: to,
      tries: move.tries,
      error: to === 'completed' || move.waitsFor === 'condition' ? null : (move.error ?? task.error),
      not_before: move.waitMs ? new Date(change.now.getTime() + move.waitMs) : null,
      waits_for: move.waitsFor ?? null,
      task_queue: (to === 'checking' ? task.step?.reconcile : task.step)?.task_queue ?? null,
      finished_at: isOver ? change.now : null,
      // A vote is about the step as its voter saw it.
      votes: from === to ? task.votes : null,
      ...books.row,
      ...details.row,
    };
    if (row.result !== undefined) row.result_bytes = Buffer.byteLength(JSON.stringify(row.result));
    const data = { attempt: row.attempts ?? task.attempts, ...books.event, ...details.event };
    Object.assign(row, recordMove(change, task, move, details.type, data));
    await updateRow(change.sql, TaskRow, task, row);
    Object.assign(task, row);
    this.count(from, to, 1);
    this.count('completed', 'undone', books.undone ?? 0);

    if (run.state === 'finished') return;
    const beginsUndo = to === 'running' && task.step?.undoes;
    if (beginsUndo || TROUBLE.includes(to) !== TROUBLE.includes(from)) await this.modules.review(task.module);
    else if (!isOver) await this.modules.move(task.module, 'executing', ['approved', 'blocked']);
    if (PASSED.includes(to)) await this.release(task.id);
    if (to === 'failed') await this.stopFor(task);
  }

  /** Ends the run because this step has failed. */
  stopFor({ id, step }: TaskRow): Promise<void> {
    return this.stop(step?.on_failure === 'undo' ? 'undo' : 'fail', `${id} failed`);
  }

  /** Starts nothing further. Calls in flight go on, and are recorded as they end. */
  async stop(
    goal: Extract<Goal, 'cancel' | 'fail' | 'undo'>,
    reason?: string,
    { byPerson = false } = {},
  ): Promise<void> {
    const { change, run } = this;
    if (run.goal === 'cancel' || (isStopping(run.goal) && !byPerson)) return;
    run.goal = goal;
    change.record('run.stopping', { run: run.number, goal, reason });
    const key = [change.plan.id, run.number];
    const open = await selectRows(
      change.sql,
      TaskRow,
      "plan_id = $1 AND run = $2 AND state IN ('ready', 'checking', 'asking') AND claim IS NOT NULL",
      key,
    );
    for (const task of open) {
      if (task.state === 'asking') await this.withdrawQuestion(task, 'the run is ending');
      // A look at a call that may have landed goes on: it is how the record learns how that call ended.
      else if (task.state === 'ready' || !task.tries.inDoubt)
        await this.move(task, this.moveAfter({ kind: 'stopped' }, task, 0));
    }
    for (const [from, to] of [
      ['blocked', 'cancelled'],
      ['ready', 'cancelled'],
      ['waiting', 'cancelled'],
      ['paused', 'failed'],
    ] as const) {
      const [, moved] = await change.sql.query<[unknown, number]>(
        `UPDATE project_plan_tasks SET state = $4, not_before = NULL, waits_for = NULL, votes = NULL
         WHERE plan_id = $1 AND run = $2 AND state = $3`,
        [...key, from, to],
      );
      this.count(from, to, moved);
    }
    // The workflow may be asleep in a backoff of a step that has just ended.
    run.wakes++;
  }

  /** A server's request for input gets no answer. Its call goes on, and is recorded as it ends. */
  withdrawQuestion(task: TaskRow, reason: string): Promise<void> {
    const details = { type: 'step.question_withdrawn', event: { reason }, row: { reply: NO_ANSWER } };
    return this.move(task, { state: 'running', tries: task.tries }, details);
  }

  /** Brings the plan's status in line with the steps, and ends the run if nothing is left. */
  async conclude(): Promise<void> {
    const { change, run } = this;
    if (run.state === 'finished') return;
    // Only its workflow starts a run, even one with nothing to do.
    const isYetToStart = run.started_at === null && !isStopping(run.goal);
    const outlook = isYetToStart ? 'executing' : outlookOf(run.goal, run.counts);
    if (outlook === 'roll_back') return this.rollBack();
    if (outlook === 'rolled_back') await this.modules.markUndone();
    if (outlook !== 'executing' && outlook !== 'needs_attention') return finishRun(change, run, outlook);
    if (run.state === 'queued') return void (run.attention_since = null);

    const status = run.state === 'interrupted' ? 'needs_attention' : outlook;
    if (status === change.plan.status) return;
    change.moveTo(status);
    run.attention_since = status === 'needs_attention' ? change.now : null;
    change.record(status === 'needs_attention' ? 'run.paused' : 'run.resumed', {
      run: run.number,
      waiting_steps: countOf(run.counts, HELD),
    });
  }

  async release(id: string): Promise<void> {
    const { change, run } = this;
    const { steps, modules } = await release(change, run, id);
    for (const module of modules) await this.modules.move(module, 'completed', ['approved', 'blocked', 'executing']);
    this.count('blocked', 'ready', steps.length);
    for (const step of steps) this.freed.push(step);
  }

  /** Adds the undo calls of what this run made. The approval covered them. */
  private async rollBack(): Promise<void> {
    const { change, run } = this;
    const { effects, order } = await readHistory(change.sql, change.plan.id);
    const schedule = undoSchedule(
      effects.filter((effect) => effect.run === run.number && !effect.overwrote),
      order,
    );
    const first = Object.values(run.counts).reduce((sum, count) => sum + count, 0);
    await insertRows(
      change.sql,
      TaskRow,
      schedule.steps.map((step, at) => ({ ...newTask(change, run, first + at, step), step })),
    );
    await storeWaits(change, run, { ...schedule, modules: [] });
    run.counts = { ...run.counts, blocked: schedule.steps.length };
    run.goal = 'roll_back';
    change.record('run.rolling_back', { run: run.number, steps: schedule.steps.length });
    await this.release(START);
    if (schedule.steps.length > 0) await holdIfRestored(change, run);
    await this.conclude();
  }

  private count(from: StepState, to: StepState, moved: number): void {
    if (from === to || moved === 0) return;
    const { counts } = this.run;
    this.run.counts = { ...counts, [from]: (counts[from] ?? 0) - moved, [to]: (counts[to] ?? 0) + moved };
  }
}
