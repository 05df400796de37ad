import { setTimeout as sleep } from 'node:timers/promises';
import { digestOf } from '../domain/digest.js';
import { reveal } from '../domain/expressions/late-values.js';
import { isObject, type JsonObject } from '../domain/json.js';
import { messageOf } from '../domain/refusal.js';
import { SEND_WINDOW_MS, type Outcome } from '../domain/run/one-step.js';
import { NO_ANSWER, type InputReply, type StepQuestion } from '../domain/run/question.js';
import { schemaFaults } from '../domain/tool-schema.js';
import { clipped } from '../domain/wording.js';
import type { StepKey } from '../plans/results.js';
import type { Secrets } from '../plans/vault.js';
import { within } from '../platform/timers.js';
import type { InputRequest } from '../registry/input-requests.js';
import type { QuestionBook } from './question-book.js';
import type { Claim } from './step-book.js';

/** Each answer starts the step's timeout afresh, so a server must not be able to ask for ever. */
const MOST_REQUESTS = 20;
const LOOK_FOR_REPLY_MS = 500;

export interface DialogueTerms {
  step: StepKey;
  claim: Claim;
  timeoutMs: number;
  /** The step's `respond`, settled. */
  respond?: JsonObject;
  secrets: Secrets;
  /** Aborts when the worker is told to stop. */
  stopping: AbortSignal;
}

/** One call's requests for input, and its clock, which stands still while a person thinks. */
export class Dialogue {
  private deadline: number;
  private requests = 0;
  private open = 0;
  private last: Promise<unknown> = Promise.resolve();
  /** Why the server did not get what it asked for. */
  private refusal?: { why: string; isByWorker?: boolean };

  constructor(
    private readonly book: QuestionBook,
    private readonly terms: DialogueTerms,
  ) {
    this.deadline = performance.now() + terms.timeoutMs;
  }

  /** A step shows one question at a time. */
  readonly onInput = (request: InputRequest, withdrawn: AbortSignal): Promise<InputReply> => {
    this.open++;
    const reply = this.last
      .then(() => (this.refusal || withdrawn.aborted ? NO_ANSWER : this.reply(request, withdrawn)))
      .catch((error: unknown) => this.refuse(`its request could not be recorded: ${messageOf(error)}`))
      .finally(() => this.open--);
    this.last = reply;
    return reply;
  };

  /** The call's outcome, or undefined once its time has run out. */
  async inTime(answer: Promise<Outcome>): Promise<Outcome | undefined> {
    for (;;) {
      const outcome = await within(Math.max(0, this.deadline - performance.now()), answer);
      if (this.open > 0) await this.last;
      if (outcome || performance.now() >= this.deadline) return outcome;
    }
  }

  /** Says why the tool was refused its input. Its error is then not retried: it would only ask again. */
  judge(outcome: Outcome): Outcome {
    if (!this.refusal || (outcome.kind !== 'result' && outcome.kind !== 'error')) return outcome;
    const why = `the server asked for input, and ${this.refusal.why}`;
    if (this.refusal.isByWorker) return { kind: 'lost', why, hasEnded: true };
    if (outcome.kind === 'error')
      return { kind: 'refused', error: { ...outcome.error, message: `${why}. It said: ${outcome.error.message}` } };
    return { ...outcome, lacksInput: why };
  }

  private async reply({ message, schema }: InputRequest, withdrawn: AbortSignal): Promise<InputReply> {
    if (++this.requests > MOST_REQUESTS) return this.refuse(`did so more than ${MOST_REQUESTS} times`);
    const question: StepQuestion = { kind: 'input', prompt: message, schema };
    const { respond, timeoutMs } = this.terms;
    const reply = await (respond ? this.fromManifest(question, respond) : this.fromPerson(question, withdrawn));
    const isStale = reply.action === 'accept' && !(await this.isStillHeld());
    this.deadline = performance.now() + timeoutMs;
    return isStale ? this.refuse('the step had moved on') : reply;
  }

  /** A reply sets the tool to work, so a worker that was paused must not send it on the word of an old look. */
  private async isStillHeld(): Promise<boolean> {
    for (;;) {
      const sendBy = performance.now() + SEND_WINDOW_MS;
      const isHeld = await this.book.isHeld(this.terms.step, this.terms.claim);
      if (!isHeld || performance.now() <= sendBy) return isHeld;
    }
  }

  /** A server may ask in several rounds, so each gets only the fields that it names. */
  private async fromManifest(question: StepQuestion, respond: JsonObject): Promise<InputReply> {
    const { step, claim, secrets } = this.terms;
    const { schema = {}, prompt } = question;
    const asked = isObject(schema.properties) ? schema.properties : {};
    const given = Object.fromEntries(Object.entries(respond).filter(([field]) => Object.hasOwn(asked, field)));
    const content = reveal(given, secrets.open, true) as JsonObject;
    const faults = schemaFaults(schema, content);
    if (faults.length > 0)
      return this.refuse(`"respond" does not answer "${clipped(prompt, 200)}": ${faults.join('; ')}`);
    await this.book.respond(step, claim, question, digestOf(given));
    return { action: 'accept', content };
  }

  /** The answer may reach any API process, so it is read from the step's row. */
  private async fromPerson(question: StepQuestion, withdrawn: AbortSignal): Promise<InputReply> {
    const { step, claim, stopping } = this.terms;
    const signal = AbortSignal.any([withdrawn, stopping]);
    let reply = await this.book.ask(step, claim, question);
    while (!reply && !signal.aborted) {
      await sleep(LOOK_FOR_REPLY_MS, undefined, { signal }).catch(() => undefined);
      reply = await this.book.replyTo(step, claim);
    }
    if (!reply) {
      const why = withdrawn.aborted
        ? 'the server no longer waits for an answer'
        : 'its worker was stopped before anybody answered';
      reply = await this.book.withdraw(step, claim, why);
      if (withdrawn.aborted) return reply;
      if (reply.action === 'cancel') this.refusal = { why, isByWorker: true };
    }
    if (reply.action !== 'accept')
      this.refusal ??= { why: reply.action === 'decline' ? 'a person declined' : 'nobody answered' };
    return reply;
  }

  private refuse(why: string): InputReply {
    this.refusal ??= { why };
    return { action: 'decline' };
  }
}
