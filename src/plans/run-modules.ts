import { MODULE_STATUSES, type ModuleStatus } from '../domain/run/states.js';
import type { PlanChange } from './plan-change.js';
import type { ModuleRow } from './tables/index.js';

export type KnownModule = Pick<ModuleRow, 'id' | 'status'>;

const IN_THE_PLAN = MODULE_STATUSES.filter((status) => status !== 'skipped');

/** The statuses of one run's modules, within one change. */
export class RunModules {
  constructor(
    private readonly change: PlanChange,
    private readonly run: number,
    /** As it was read under the lock. Most steps leave their module as it is, and then cost no round trip. */
    private known?: KnownModule,
  ) {}

  /** Of one module, or with null of all, that have one of the statuses `from`. */
  async move(id: string | null, status: ModuleStatus, from?: readonly ModuleStatus[]): Promise<void> {
    const { change, run, known } = this;
    if (known?.id === id && (known.status === status || from?.includes(known.status) === false)) return;
    this.known = undefined;
    const [moved] = await change.sql.query<[{ id: string }[], number]>(
      `UPDATE project_plan_modules SET status = $4
       WHERE plan_id = $1 AND run = $2 AND ${id === null ? '$3::text IS NULL' : 'id = $3'}
         AND status <> $4 AND ($5::text[] IS NULL OR status = ANY ($5))
       RETURNING id`,
      [change.plan.id, run, id, status, from ?? null],
    );
    for (const module of moved) change.record('module.changed', { module: module.id, status, run });
  }

  /** A module is `failed` for as long as one of its steps is in trouble. */
  async review(module: string): Promise<void> {
    const troubled = await this.change.sql.query<unknown[]>(
      "SELECT FROM project_plan_tasks WHERE plan_id = $1 AND run = $2 AND state IN ('unknown', 'paused', 'failed') AND module = $3 LIMIT 1",
      [this.change.plan.id, this.run, module],
    );
    await this.move(module, troubled.length > 0 ? 'failed' : 'executing', IN_THE_PLAN);
  }

  async markUndone(): Promise<void> {
    const undone = await this.change.sql.query<{ module: string }[]>(
      "SELECT DISTINCT module FROM project_plan_tasks WHERE plan_id = $1 AND run = $2 AND state = 'undone' ORDER BY module",
      [this.change.plan.id, this.run],
    );
    for (const { module } of undone) await this.move(module, 'undone', ['executing', 'completed']);
  }
}
