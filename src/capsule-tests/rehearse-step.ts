import { judgeResult } from '../calls/judge-result.js';
import { lookArguments, verdictOfLook } from '../calls/reconcile.js';
import { holds, settle, type Results } from '../domain/expressions/late-values.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import type { Json } from '../domain/json.js';
import { givenBy, type Given } from '../domain/manifest/effects.js';
import { isConfirm, type ManifestStep } from '../domain/manifest/manifest.js';
import { nextMove, NO_TRIES, type Outcome, type StepError, type Tries } from '../domain/run/one-step.js';
import { confirmation, type StepQuestion } from '../domain/run/question.js';
import { ACTIVE, HELD, STEP_STATUS, type StepState } from '../domain/run/states.js';
import { TESTER } from './rehearse-intake.js';
import { TestError, type StandIns } from './stand-ins.js';
import type { Decision } from './test-file.js';

const STATE_AFTER = { retry: 'ready', skip: 'skipped', mark_done: 'completed', fail: 'failed' } as const;

/** One step, by the rule that a worker follows. Its clock jumps over each wait. */
export class RehearsedStep {
  state: StepState = 'blocked';
  result: Json = null;
  error?: StepError;
  question?: StepQuestion;
  /** As a test names it. */
  readonly name: string;
  private tries: Tries = NO_TRIES;

  constructor(
    readonly step: ManifestStep,
    private readonly standIns: StandIns,
    private now: number,
  ) {
    this.name = step.undoes ? step.id.replace(/@\d+$/, '.undo') : step.id;
  }

  /** Goes on until the step has ended, or waits for a person who has nothing to say. */
  run(results: Results): void {
    this.state = 'ready';
    for (;;) {
      while (ACTIVE.includes(this.state)) this.advance(results);
      const decision = HELD.includes(this.state) ? this.standIns.decide(this.name) : undefined;
      if (!decision) return;
      this.follow(decision);
    }
  }

  private advance(results: Results): void {
    const isLook = this.state === 'checking';
    try {
      if (isLook) this.look(results);
      else this.attempt(results);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      const { message } = error;
      this.move(
        isLook
          ? { kind: 'look_failed', why: message }
          : { kind: 'refused', error: { code: 'expression_error', message } },
      );
    }
  }

  private attempt(results: Results): void {
    const { step, standIns } = this;
    if (!holds(step.when ?? true, results)) return void (this.state = 'skipped');
    const given = settle(givenBy(step), { ...results, omitNulls: true }) as Given;
    if (isConfirm(step)) {
      this.question = confirmation(given.args, standIns.secrets.mask());
      return void (this.state = 'waiting');
    }
    this.move(judgeResult(standIns.call(this.name, step.tool, given, step.sensitive), step, results));
  }

  private look(results: Results): void {
    const { step, standIns } = this;
    const look = step.reconcile;
    if (!look) throw new Error(`step ${step.id} has no reconcile`);
    const sensitive = look.result === undefined ? step.sensitive : undefined;
    const reply = standIns.call(`${this.name}.reconcile`, look.tool, { args: lookArguments(look, results) }, sensitive);
    this.move(verdictOfLook(reply, step, look, results, standIns.secrets, true));
  }

  private move(outcome: Outcome): void {
    const { step, state, tries, now } = this;
    const move = nextMove(outcome, { step, state, tries, now, isStopping: false, connectWithinMs: 0 });
    this.state = move.state;
    this.tries = move.tries;
    this.now += move.waitMs ?? 0;
    this.error = move.state === 'completed' ? undefined : (move.error ?? this.error);
    if (outcome.kind === 'result') this.result = outcome.payload;
  }

  private follow({ action, output }: Exclude<Decision, string>): void {
    const isWaiting = this.state === 'waiting';
    const actions = isWaiting
      ? ['continue', 'fail']
      : isConfirm(this.step)
        ? ['retry', 'fail']
        : Object.keys(STATE_AFTER);
    if (!actions.includes(action))
      throw new TestError(
        `${this.name} is ${STEP_STATUS[this.state]}, so a person can only say: ${actions.join(', ')}`,
      );
    this.tries = NO_TRIES;
    this.state = action === 'continue' ? 'completed' : STATE_AFTER[action];
    if (action === 'continue') this.result = { confirmed_by: TESTER, confirmed_at: new Date(this.now).toISOString() };
    if (action === 'mark_done') this.result = this.standIns.received(output ?? {}, this.step.sensitive);
    if (action === 'retry' || action === 'mark_done') this.error = undefined;
    if (isWaiting && action === 'fail') this.error = { code: 'not_confirmed', message: `${TESTER} did not agree` };
  }
}
