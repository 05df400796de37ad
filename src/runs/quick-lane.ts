import type { StepRunner } from '../calls/step-runner.js';
import type { DueStep, Report, RunKey, Survey } from '../domain/run/messages.js';
import { within } from '../platform/timers.js';
import type { Surveyor } from './surveyor.js';

/** After this no further step begins, so that the workflow hears of signals, timers and its own termination. */
const LANE_MS = 1000;
/** After this a step that is still at work is left to an ordinary activity, which has heartbeats and may last for days. */
const HAND_OVER_MS = 3000;

/**
 * Surveys a run, and makes its quick steps one after another with no word to Temporal between them. Each is claimed
 * and recorded by itself, so the whole may be run twice.
 */
export class QuickLane {
  /** `ownQueue` gives a task queue that only this process serves, or nothing if it could not be opened. */
  constructor(
    private readonly steps: Pick<StepRunner, 'run' | 'isStopping'>,
    private readonly surveyor: Pick<Surveyor, 'survey'>,
    private readonly ownQueue: () => Promise<string | undefined>,
  ) {}

  /** Only for a workflow that has nothing in flight. */
  async drive(run: RunKey, workflowId: string): Promise<Survey> {
    const begunAt = performance.now();
    const elapsedMs = (): number => performance.now() - begunAt;
    let survey = await this.surveyor.survey(run, workflowId, 0);
    for (;;) {
      const step = survey.look_again || survey.is_over ? undefined : onlyQuickStep(survey.due);
      if (!step || step.wait_ms || elapsedMs() > LANE_MS || this.steps.isStopping) return survey;

      const turn = this.steps.run({ plan_id: run.plan_id, run: run.run, id: step.id }, workflowId);
      const inTime = await within(HAND_OVER_MS - elapsedMs(), turn);
      const held_by = inTime || this.steps.isStopping ? undefined : await this.ownQueue();
      if (held_by) return { ...survey, due: [{ ...step, held_by }] };
      const report = await turn;
      survey = saysAll(report) ? { ...survey, ...report } : await this.surveyor.survey(run, workflowId, 0);
    }
  }
}

/** The lane holds up all else of its run, so it takes a step only when there is no other. */
function onlyQuickStep([step, other]: readonly DueStep[]): DueStep | undefined {
  return step?.is_quick && !other ? step : undefined;
}

/** A run with nothing due waits for a person, and only a survey says until when. */
function saysAll({ is_over, due, look_again }: Report): boolean {
  return is_over || (due.length > 0 && !look_again);
}
