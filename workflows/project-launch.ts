import {
  ActivityFailure,
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  setCurrentDetails,
  setHandler,
  TimeoutFailure,
  workflowInfo,
  type ActivityOptions,
} from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { asMarkdownText } from '../src/domain/markdown.js';
import { LOOK_AGAIN, type DueStep, type Report, type RunKey } from '../src/domain/run/messages.js';
import { Agenda } from './agenda.js';

// Running workflows replay this code. Change what it asks of Temporal only behind `patched()`.

/** A step's row makes an activity safe to run again, so Temporal may retry without limit. The step has its own timeout. */
const ACTIVITY: ActivityOptions = {
  startToCloseTimeout: '30 days',
  heartbeatTimeout: '10 seconds',
  retry: { initialInterval: '500 ms', maximumInterval: '3 seconds' },
};

/** A step that no worker of its task queue takes in this time gives up its place, and is dispatched again. */
const WAIT_FOR_WORKER = '10 seconds';
/** Temporal bounds a timer's length, and `not_before` may be any date. */
const LONGEST_TIMER_MS = 365 * 86_400_000;

/** History is cut at the first idle moment past the first length. Past the second, calls in flight are waited for. */
const HISTORY = { cutWhenIdle: 2000, cutSoon: 8000 };
/** Temporal limits a history's bytes too, so this many count as one event. */
const BYTES_AN_EVENT = 2048;

/** Dispatches what the rows say is due, keeps the timers, and waits. It decides nothing. */
export async function project_launch(run: RunKey): Promise<string> {
  const agenda = new Agenda();
  const reports: Report[] = [];
  let failure: { error: unknown } | undefined;
  let mustLook = true;
  /** The rows hold due steps that the agenda had no room for. */
  let hasMore = false;
  let parallel = 1;
  let deadline = Infinity;
  let latest: Report | undefined;
  setHandler(defineSignal(LOOK_AGAIN), () => void (mustLook = true));

  const dispatch = ({ id, title, task_queue: taskQueue }: DueStep): void => {
    const options = { ...ACTIVITY, summary: asMarkdownText(title) };
    proxyActivities<Activities>(
      taskQueue ? { ...options, taskQueue, scheduleToStartTimeout: WAIT_FOR_WORKER } : options,
    )
      .run_step(run, id, taskQueue)
      .catch(async (error: unknown) => {
        if (!taskQueue || !(error instanceof ActivityFailure && error.cause instanceof TimeoutFailure)) throw error;
        const report = await proxyActivities<Activities>(options).note_no_worker(run, id);
        // Its server's other steps were put off with it.
        agenda.forgetWaiting();
        mustLook = true;
        return report;
      })
      .then((report) => {
        agenda.inFlight.delete(id);
        agenda.add(report.due, Date.now());
        reports.push(report);
      })
      .catch((error: unknown) => (failure = { error }));
  };

  for (;;) {
    if (failure) throw failure.error;
    for (const report of reports.splice(0)) {
      if (!latest?.is_over) latest = report;
      hasMore ||= report.look_again;
      mustLook ||= agenda.size === 0;
    }
    const historyLength = Math.max(workflowInfo().historyLength, workflowInfo().historySize / BYTES_AN_EVENT);
    const isDraining = latest?.is_over === true || historyLength > HISTORY.cutSoon;
    if (agenda.inFlight.size === 0) {
      if (latest?.is_over) return latest.status;
      if (historyLength > HISTORY.cutWhenIdle) return continueAsNew<typeof project_launch>(run);
    }

    if (!isDraining) for (const step of agenda.take(parallel, Date.now())) dispatch(step);
    const hasRoom = !isDraining && agenda.inFlight.size < parallel;
    if (!isDraining && (mustLook || (hasMore && hasRoom) || deadline <= Date.now())) {
      mustLook = false;
      // What finishes during the survey adds to the agenda, and must not be forgotten with it.
      agenda.forgetWaiting();
      const survey = await proxyActivities<Activities>({ ...ACTIVITY, summary: 'Read what is due' }).survey(
        run,
        agenda.inFlight.size,
      );
      agenda.add(survey.due, Date.now());
      [latest, hasMore, parallel] = [survey, survey.look_again, survey.parallel_steps];
      deadline = Date.now() + (survey.deadline_in_ms ?? Infinity);
      continue;
    }

    if (latest) setCurrentDetails(describe(latest, [...agenda.inFlight.values()]));
    const hasNews = (): boolean => reports.length > 0 || failure !== undefined || (mustLook && !isDraining);
    const wakeAt = isDraining ? Infinity : Math.min(deadline, hasRoom ? agenda.nextAt() : Infinity);
    const sleepMs = Math.min(Math.max(1, wakeAt - Date.now()), LONGEST_TIMER_MS);
    await (wakeAt === Infinity ? condition(hasNews) : condition(hasNews, sleepMs));
  }
}

function describe({ progress: { done, held, total } }: Report, running: readonly string[]): string {
  const lines = [`**${done} of ${total} steps done.**`];
  if (held > 0) lines.push(`${held} ${held === 1 ? 'waits' : 'wait'} for a person.`);
  if (running.length > 0) lines.push(`Running: ${asMarkdownText(running.slice(0, 10).join(', '))}`);
  return lines.join(' ');
}
