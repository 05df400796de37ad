import type { Plan, PlanStatus, Step } from '../../client/index.js';
import { stepLine } from './describe.js';
import type { Remote } from './remote-command.js';
import { block, styled } from './text.js';

const MOVING: readonly PlanStatus[] = ['approved', 'executing'];

/** Prints what becomes of each step, a line at a time, so that a terminal and a log read alike. */
export class LiveRun {
  private readonly shown = new Map<string, { line: string; noticeCount: number }>();

  constructor(private readonly remote: Remote) {}

  /** Resolves once the plan has ended or needs a person; with `alsoWhile`, it waits through those statuses too. */
  async follow(start: Plan, alsoWhile: readonly PlanStatus[] = []): Promise<Plan> {
    let plan = start;
    for await (plan of this.remote.launchgate.watch(start.plan_id, { progress: true })) {
      if (plan.status !== 'intake' && plan.status !== 'review') for (const step of plan.steps) this.show(plan, step);
      const hasQuestion =
        this.remote.canAsk && alsoWhile.length === 0 && plan.steps.some(({ status }) => status === 'waiting');
      if (hasQuestion || ![...MOVING, ...alsoWhile].includes(plan.status)) break;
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
