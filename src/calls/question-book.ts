import { digestOf } from '../domain/digest.js';
import { isStopping } from '../domain/run/outlook.js';
import { NO_ANSWER, type InputReply, type StepQuestion } from '../domain/run/question.js';
import type { Plans } from '../plans/plans.js';
import type { StepKey } from '../plans/results.js';
import type { StepDetails } from '../plans/run-ledger.js';
import type { TaskRow } from '../plans/tables/index.js';
import { persist } from '../platform/database.js';
import type { Logger } from '../platform/log.js';
import type { Claim, StepBook } from './step-book.js';

type Asking = Pick<TaskRow, 'state' | 'claim' | 'reply'>;

/** The row keeps the question, and the chain its hash. */
export function waitingDetails(question: StepQuestion, row: Partial<TaskRow> = {}): StepDetails {
  return { row: { ...row, question, reply: null }, event: { kind: question.kind, question_hash: digestOf(question) } };
}

/** What a server's request for input writes and reads. An answer goes only to the call that asked. */
export class QuestionBook {
  constructor(
    private readonly plans: Plans,
    private readonly book: StepBook,
    private readonly log: Logger,
  ) {}

  /** Shows the question on the step. Gives a reply at once where nobody can be asked any more. */
  async ask(key: StepKey, claim: Claim, question: StepQuestion): Promise<InputReply | undefined> {
    const { task } = await this.book.write(key, async (_, ledger, task) => {
      if (!holds(claim, task) || isStopping(ledger.run.goal)) return;
      await ledger.move(task, { state: 'asking', tries: stopClock(claim) }, waitingDetails(question));
      // The activity goes on, so only a signal tells the workflow that a person is now waited for.
      ledger.run.wakes++;
    });
    return isAsking(claim, task) ? undefined : NO_ANSWER;
  }

  /** Records that the manifest answers the question, unless the step has moved on. */
  async respond(key: StepKey, claim: Claim, question: StepQuestion, input_hash: string): Promise<void> {
    await this.book.write(key, async (_, ledger, task) => {
      if (!holds(claim, task)) return;
      const { row, event } = waitingDetails(question);
      const details = { type: 'step.responded', row, event: { ...event, input_hash } };
      await ledger.move(task, { state: 'running', tries: stopClock(claim) }, details);
    });
  }

  /** Undefined while the question is open. */
  async replyTo(key: StepKey, claim: Claim): Promise<InputReply | undefined> {
    const task = await this.read(key);
    return isAsking(claim, task) ? undefined : replyOf(claim, task);
  }

  async isHeld(key: StepKey, claim: Claim): Promise<boolean> {
    return holds(claim, await this.read(key));
  }

  /** Closes the question. Gives the answer, if one has come meanwhile. */
  async withdraw(key: StepKey, claim: Claim, reason: string): Promise<InputReply> {
    const { task } = await this.book.write(key, async (_, ledger, task) => {
      if (isAsking(claim, task)) await ledger.withdrawQuestion(task, reason);
    });
    return replyOf(claim, task);
  }

  private async read({ plan_id, run, id }: StepKey): Promise<Asking | undefined> {
    const [task] = await persist(this.log, () =>
      this.plans.database.query<Asking[]>(
        'SELECT state, claim, reply FROM project_plan_tasks WHERE plan_id = $1 AND run = $2 AND id = $3',
        [plan_id, run, id],
      ),
    );
    return task;
  }
}

function holds({ token }: Claim, task?: Asking): boolean {
  return task?.claim === token && task.state === 'running';
}

function isAsking({ token }: Claim, task?: Asking): boolean {
  return task?.claim === token && task.state === 'asking';
}

function replyOf(claim: Claim, task?: Asking): InputReply {
  return (holds(claim, task) && task?.reply) || NO_ANSWER;
}

/** From now on, the deadline that the claim set no longer says until when the call can land. */
function stopClock(claim: Claim): Claim['tries'] {
  return (claim.tries = { ...claim.tries, hasAsked: true });
}
