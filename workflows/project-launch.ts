import {
  condition,
  continueAsNew,
  defineSignal,
  setCurrentDetails,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import { asMarkdownText } from '../src/domain/markdown.js';
import { LOOK_AGAIN, type DueStep, type Report, type RunKey, type Survey } from '../src/domain/run/messages.js';
import { Agenda } from './agenda.js';
import { runStep, survey, takeQuickLane } from './run-activities.js';

// Running workflows replay this code. Change what it asks of Temporal only behind `patched()`.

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

  const dispatch = (step: DueStep): void => {
    const onNoWorker = (): void => {
      // Its server's other steps were put off with it.
      agenda.forgetWaiting();
      mustLook = true;
    };
    runStep(run, step, onNoWorker)
      .then((report) => {
        agenda.inFlight.delete(step.id);
        agenda.add(report.due, Date.now());
        reports.push(report);
      })
      .catch((error: unknown) => (failure = { error }));
  };

  const look = async (read: () => Promise<Survey>): Promise<void> => {
    mustLook = false;
    // What finishes during the survey adds to the agenda, and must not be forgotten with it.
    agenda.forgetWaiting();
    const found = await read();
    agenda.add(found.due, Date.now());
    [latest, hasMore, parallel] = [found, found.look_again, found.parallel_steps];
    deadline = Date.now() + (found.deadline_in_ms ?? Infinity);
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
      if (mustLook || agenda.isForQuickLane(Date.now())) {
        await look(() => takeQuickLane(run));
        // What the lane leaves goes to ordinary activities, so Temporal hears from the workflow between any two lanes.
        for (const step of agenda.take(parallel, Date.now())) dispatch(step);
        continue;
      }
    }

    if (!isDraining) for (const step of agenda.take(parallel, Date.now())) dispatch(step);
    const hasRoom = !isDraining && agenda.inFlight.size < parallel;
    if (!isDraining && (mustLook || (hasMore && hasRoom) || deadline <= Date.now())) {
      await look(() => survey(run, agenda.inFlight.size));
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
