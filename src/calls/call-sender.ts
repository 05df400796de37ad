import { formatDuration } from '../domain/duration.js';
import type { JsonObject } from '../domain/json.js';
import type { Outcome } from '../domain/run/one-step.js';
import type { Plans } from '../plans/plans.js';
import { storeProgress } from '../plans/step-progress.js';
import type { Logger } from '../platform/log.js';
import { within } from '../platform/timers.js';
import { Dialogue } from './dialogue.js';
import { judgeResult } from './judge-result.js';
import { ProgressWriter } from './progress-writer.js';
import { QuestionBook } from './question-book.js';
import type { Prepared } from './situation.js';
import type { Claim, Entry, StepBook } from './step-book.js';
import type { ReadyCall } from './tool-caller.js';

/** How long a request stays open after its step's timeout. */
const LATE_ANSWER_MS = 600_000;
/** The longest that a timer can run, about 24 days. The step's own clock ends the request. */
const LONGEST_REQUEST_MS = 2 ** 31 - 1;
/** How long a worker that is told to stop waits for answers that are already overdue. */
const STOPPING_PATIENCE_MS = 10_000;

/** Sends a claimed call, stays with it while it runs, and records how it ends. */
export class CallSender {
  private readonly overdue = new Set<Promise<unknown>>();
  private readonly questions: QuestionBook;

  constructor(
    private readonly plans: Plans,
    private readonly book: StepBook,
    private readonly stopping: AbortSignal,
    log: Logger,
  ) {
    this.questions = new QuestionBook(plans, book, log);
  }

  async send(
    { task, step, inputs, secrets, log }: Prepared,
    call: ReadyCall,
    claim: Claim,
    idempotencyKey: string,
    respond?: JsonObject,
  ): Promise<Entry> {
    const about = { tool: step.tool, attempt: claim.attempt };
    log.info({ ...about, audit_id: claim.audit_id }, 'call started');
    const begun = performance.now();
    const timeoutMs = step.timeout_ms;
    const dialogue = new Dialogue(this.questions, {
      step: task,
      claim,
      timeoutMs,
      respond,
      secrets,
      stopping: this.stopping,
    });
    const progress = new ProgressWriter((latest) =>
      storeProgress(this.plans.database.manager, task, claim.token, latest).catch((error: unknown) =>
        log.debug({ err: error }, 'progress could not be stored'),
      ),
    );
    const record = async (outcome: Outcome): Promise<Entry> => {
      const duration_ms = Math.round(performance.now() - begun);
      await progress.close();
      const judged = { ...judgeResult(dialogue.judge(outcome), step, inputs.results), tokens: outcome.tokens };
      const entry = await this.book.answer(task, claim, judged, secrets, duration_ms);
      log.info(
        { ...about, audit_id: entry.task.audit_id, outcome: outcome.kind, state: entry.task.state, duration_ms },
        'call finished',
      );
      return entry;
    };
    if (begun > claim.sendBy)
      return record({ kind: 'unsent', why: 'the worker was held up before it could send the call' });

    const givingUp = new AbortController();
    const answer = call.send({
      idempotencyKey,
      auditId: claim.audit_id,
      openMs: LONGEST_REQUEST_MS,
      signal: givingUp.signal,
      onProgress: progress.add,
      onInput: dialogue.onInput,
    });
    const outcome = await dialogue.inTime(answer);
    if (outcome) return record(outcome);

    const lateAnswer = within(LATE_ANSWER_MS, answer).finally(() => givingUp.abort());
    const entry = await record({ kind: 'lost', why: `no answer within ${formatDuration(timeoutMs)}` });
    const late = lateAnswer.then((lateOutcome) =>
      !lateOutcome || lateOutcome.kind === 'lost' ? undefined : record(lateOutcome),
    );
    this.overdue.add(late);
    void late
      .catch((error: unknown) => log.error({ err: error }, 'a late answer could not be recorded'))
      .finally(() => this.overdue.delete(late));
    return entry;
  }

  async awaitLateAnswers(): Promise<void> {
    await within(STOPPING_PATIENCE_MS, Promise.allSettled(this.overdue));
  }
}
