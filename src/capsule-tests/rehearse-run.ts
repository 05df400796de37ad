import { reveal, settle, type Results } from '../domain/expressions/late-values.js';
import { contains, isSecret } from '../domain/expressions/markers.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import { sortGraph } from '../domain/graph.js';
import { mapValues, type Json, type JsonObject } from '../domain/json.js';
import { groupResult } from '../domain/manifest/amend.js';
import type { Compiled } from '../domain/manifest/compile.js';
import { effectId, orderOf, undoSchedule, type StepEffect } from '../domain/manifest/effects.js';
import { graphOf, nameOf, type Schedule } from '../domain/manifest/manifest.js';
import { MASK } from '../domain/run/mask.js';
import { hasRun } from '../domain/run/one-step.js';
import { isStopping, outlookOf, type Counts, type Goal, type Outlook } from '../domain/run/outlook.js';
import { PASSED, type PlanStatus, type StepState } from '../domain/run/states.js';
import { RehearsedStep } from './rehearse-step.js';
import type { StandIns } from './stand-ins.js';

const WHEN_STOPPED: Partial<Record<StepState, StepState>> = {
  blocked: 'cancelled',
  waiting: 'cancelled',
  paused: 'failed',
};

/** A plan's run, one step at a time in the order of its file: one of the orders in which a worker could make them. */
export class RehearsedRun {
  readonly steps: RehearsedStep[] = [];
  /** What production would record, and go on from. In a test, each is a mistake worth knowing of. */
  readonly faults: string[] = [];
  status: PlanStatus;
  outputs: JsonObject = {};
  private goal: Goal = 'complete';
  private readonly effects = new Map<RehearsedStep, StepEffect>();
  private readonly byName = new Map<string, RehearsedStep[]>();

  constructor(
    private readonly compiled: Compiled,
    private readonly standIns: StandIns,
    private readonly now: number,
  ) {
    const outlook = this.follow(compiled);
    this.status = outlook === 'roll_back' ? this.rollBack() : (outlook as PlanStatus);
    if (this.status === 'completed')
      this.outputs = mapValues(compiled.outputs, (value, name) => this.output(value, name));
  }

  /** An approved undo. It has shown what it leaves, so that does not fail it. */
  undo(): void {
    for (const step of this.steps) step.state = WHEN_STOPPED[step.state] ?? step.state;
    const outlook = this.takeBack('complete');
    this.status = outlook === 'completed' ? 'undone' : (outlook as PlanStatus);
  }

  private rollBack(): PlanStatus {
    const outlook = this.takeBack('roll_back');
    if (outlook !== 'rolled_back') return outlook as PlanStatus;
    return [...this.effects.values()].some(({ step }) => step.effect !== 'read') ? 'failed' : 'undone';
  }

  private takeBack(goal: Goal): Outlook {
    this.goal = goal;
    const order = new Map(Object.entries(orderOf(this.compiled)));
    const outlook = this.follow({ ...undoSchedule([...this.effects.values()].reverse(), order), modules: [] });
    const undone = new Set(
      this.steps.flatMap(({ step, state }) => (step.undoes && state === 'completed' ? step.id : [])),
    );
    for (const [made, { id }] of this.effects) {
      if (undone.has(id) && this.effects.delete(made)) made.state = 'undone';
    }
    return outlook;
  }

  private follow(schedule: Schedule): Outlook {
    const steps = new Map(schedule.steps.map((step) => [step.id, new RehearsedStep(step, this.standIns, this.now)]));
    for (const each of steps.values()) {
      this.steps.push(each);
      if (!this.byName.get(nameOf(each.step))?.push(each)) this.byName.set(nameOf(each.step), [each]);
    }
    const graph = graphOf(schedule);
    const passed = new Set<string>();
    for (const id of sortGraph(graph).order) {
      if (isStopping(this.goal) || !graph.get(id)?.every((name) => passed.has(name) || !graph.has(name))) continue;
      const step = steps.get(id);
      if (step) this.run(step);
      if (!step || PASSED.includes(step.state)) passed.add(id);
    }
    const counts: Counts = {};
    for (const step of steps.values()) {
      if (isStopping(this.goal)) step.state = WHEN_STOPPED[step.state] ?? step.state;
      counts[step.state] = (counts[step.state] ?? 0) + 1;
    }
    return outlookOf(this.goal, counts);
  }

  private run(rehearsed: RehearsedStep): void {
    const { step } = rehearsed;
    const results = this.resultsFor(step.module);
    rehearsed.run(results);
    const { state, result, error } = rehearsed;
    if (state === 'failed') this.goal = step.on_failure === 'undo' ? 'undo' : 'fail';
    const is_done = state === 'completed';
    if (step.undoes || !(is_done || (error && hasRun(error)))) return;
    const call = is_done ? step.undo : undefined;
    const seen = { ...results, result, omitNulls: true };
    const args = call && this.noting(`the undo of ${step.id}`, () => settle(call.args, seen));
    const undo = call && args ? { ...call, args: args as JsonObject } : null;
    const made = { id: effectId(step.id, 1), run: 1, standing: 'live', call_hash: '', overwrote: false } as const;
    this.effects.set(rehearsed, { ...made, step, is_done, undo, result });
  }

  /** A step that did not complete reads as null. */
  private resultsFor(module: string): Results {
    const resultOf = (name: string): Json => {
      const members = this.byName.get(name) ?? [];
      const results = members.map(({ step, state, result }): [string, Json] => [
        step.id,
        state === 'completed' ? result : null,
      ]);
      return members[0]?.step.group ? groupResult(results) : (results[0]?.[1] ?? null);
    };
    return { module, resultOf };
  }

  private output(value: Json, name: string): Json {
    const settled = this.noting(`the output ${name}`, () => settle(value, this.resultsFor('')));
    return contains(settled, isSecret) ? MASK : reveal(settled, () => MASK);
  }

  private noting(what: string, work: () => Json): Json {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.faults.push(`${what} cannot be worked out: ${error.message}`);
      return null;
    }
  }
}
