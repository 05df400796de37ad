import type { Plan, Step } from '../../client/index.js';
import { stepLine } from './describe.js';
import type { Remote } from './remote-command.js';
import { block, styled } from './text.js';

/** Long enough for a restart. The run goes on whether or not anyone follows it. */
const PATIENCE_MS = 120_000;

export const isMoving = ({ status }: Plan): boolean => status === 'approved' || status === 'executing';

/** Prints what becomes of each step, a line at a time, so that a terminal and a log read alike. */
export class LiveRun {
  private readonly shown = new Map<string, { line: string; noticeCount: number }>();

  constructor(private readonly remote: Remote) {}

  /** Resolves with the first state of the plan for which `goesOn` is false. */
  async follow(start: Plan, goesOn: (plan: Plan) => boolean): Promise<Plan> {
    let plan = start;
    for await (plan of this.remote.launchgate.watch(start.plan_id, { progress: true, patienceMs: PATIENCE_MS })) {
      if (plan.status !== 'intake' && plan.status !== 'review') for (const step of plan.steps) this.show(plan, step);
      if (!goesOn(plan)) break;
    }
    return plan;
  }

  private show({ run }: Plan, step: Step): void {
    if (step.status === 'pending' && !step.waits_for && !step.result) return;
    const key = `${run?.number} ${step.id}`;
    const [before, line] = [this.shown.get(key), stepLine(step)];
    const { lines = [], line_count: noticeCount = 0 } = step.progress ?? {};
    const unseen = noticeCount - (before?.noticeCount ?? 0);
    if (line !== before?.line) this.remote.say(line);
    if (unseen > 0) this.remote.say(styled('dim', block(lines.slice(-unseen).join('\n'), '      ')));
    this.shown.set(key, { line, noticeCount });
  }
}
