import type { PlanChange } from '../plans/plan-change.js';
import { readTask, type StepKey } from '../plans/results.js';
import type { RunLedger } from '../plans/run-ledger.js';
import type { TaskRow } from '../plans/tables/index.js';
import { persist } from '../platform/database.js';
import type { Logger } from '../platform/log.js';
import type { Transactions } from '../platform/transactions.js';
import { readSituation, type Situation } from './situation.js';

/** What a change has read stands in for a new read for this long. */
const FRESH_FOR_MS = 50;

/** Reads a step's situation, unless the change that freed the step has only just done so. */
export class Situations {
  private readonly fresh = new Map<string, Situation>();

  constructor(
    private readonly transactions: Transactions,
    private readonly log: Logger,
  ) {}

  async of(key: StepKey): Promise<Situation> {
    const known = this.fresh.get(nameOf(key));
    this.fresh.delete(nameOf(key));
    return known ?? persist(this.log, () => this.transactions.loosely((sql) => readSituation(sql, key)));
  }

  /** Only once its change has committed. */
  remember(situation?: Situation): void {
    if (!situation) return;
    const name = nameOf(situation.task);
    this.fresh.set(name, situation);
    setTimeout(() => this.fresh.delete(name), FRESH_FOR_MS).unref();
  }
}

/** The situation of the step that comes next, if the change has freed exactly one. */
export async function readNext(
  { sql, plan, now }: PlanChange,
  { run, freed }: RunLedger,
  moved: TaskRow,
): Promise<Situation | undefined> {
  const [only] = freed;
  if (!only || freed.length > 1) return undefined;
  const task = await readTask(sql, { plan_id: plan.id, run: run.number, id: only.id });
  const after = moved.state === 'completed' ? moved : undefined;
  return task?.step ? { task, step: task.step, run, plan, now, after } : undefined;
}

function nameOf({ plan_id, run, id }: StepKey): string {
  return `${plan_id}/${run}/${id}`;
}
