import { digestOf } from '../domain/digest.js';
import type { OpenQuestion } from '../domain/intake/answers.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { MASK } from '../domain/run/mask.js';
import { assertKeyFits, type Analyzer, type RequestHeaders } from '../intake/analyzer.js';
import type { Editor } from '../intake/editor.js';
import type { Follower } from '../plans/follower.js';
import type { PlanReader } from '../plans/plan-reader.js';
import type { PlanView } from '../plans/plan-view.schema.js';
import { asUnreadable, type Plans } from '../plans/plans.js';
import type { RunControl } from '../runs/run-control.js';
import { CANCEL, commandIn } from './commands.js';
import type { History } from './history.js';
import type { MessageRow } from './session.rows.js';
import type { Turn } from './session.schema.js';
import type { Sessions } from './sessions.js';
import type { Turns } from './turns.js';

const WAIT_MS = 30_000;

const CANCELLED = 'cancelled in its session';
const MOVED_ON = 'The plan has changed since its last question, so that message was not used.';
const REPEATS_SECRET = 'That message repeats a secret, so it was neither used nor kept.';

export interface ConversationParts {
  sessions: Sessions;
  turns: Turns;
  history: History;
  analyzer: Analyzer;
  editor: Editor;
  control: RunControl;
  plans: Plans;
  reader: PlanReader;
  follower: Follower;
}

interface Said extends RequestHeaders {
  actor: Principal;
  sessionId: string;
  text: string;
}

/** Where a message went, and what may be kept of it. */
type Taken = Pick<MessageRow, 'plan_id' | 'text'> & { notice?: string };

/** Hands each message to intake, as an answer or as a new request. It reads nothing into it. */
export class Conversation {
  constructor(private readonly parts: ConversationParts) {}

  /** Waits up to 30 s for a plan that needs no person. */
  async say(actor: Principal, id: string, text: string, headers: RequestHeaders = {}): Promise<Turn> {
    const { sessions, turns, history } = this.parts;
    assertKeyFits(headers);
    const { session_id: sessionId, owner } = await sessions.read(actor, id);
    if (owner !== actor.subject) throw new Refusal('forbidden', `Only ${owner} may write in this session.`);
    const said = { ...headers, actor, sessionId, text };
    const { seq } = await turns.take(sessionId, async () => {
      const message = (await this.saidBefore(said)) ?? (await this.store(said));
      await this.awaitRest(actor, message.plan_id);
      return message;
    });
    return history.turn(actor, sessionId, seq);
  }

  private async saidBefore({ sessionId, text, idempotencyKey }: Said): Promise<MessageRow | null> {
    const { sessions, plans } = this.parts;
    const earlier = idempotencyKey ? await sessions.messageWithKey(sessionId, idempotencyKey) : null;
    if (!earlier || plans.vault.hasFingerprint([sessionId, text], earlier.fingerprint)) return earlier;
    throw new Refusal('idempotency_conflict', 'This Idempotency-Key was used with another text. Use a new key.');
  }

  private async store(said: Said): Promise<MessageRow> {
    const { sessions, plans, reader } = this.parts;
    const { actor, sessionId, text, idempotencyKey } = said;
    const last = await sessions.lastMessage(sessionId);
    const { notice = null, ...taken } = (last && (await this.continuePlan(said, last))) ?? (await this.beginPlan(said));
    const message: MessageRow = {
      ...taken,
      notice,
      session_id: sessionId,
      seq: (last?.seq ?? 0) + 1,
      tenant: actor.tenant,
      question: (await reader.view(actor, taken.plan_id)).next_question,
      idempotency_key: idempotencyKey || null,
      fingerprint: idempotencyKey ? plans.vault.fingerprint([sessionId, text]) : null,
      created_at: new Date(),
    };
    await sessions.append(message);
    return message;
  }

  private async beginPlan({ actor, sessionId, text, idempotencyKey, traceparent }: Said): Promise<Taken> {
    // The plan has a key too, for a retry after a crash that stored the plan and not the message.
    const headers = { traceparent, idempotencyKey: idempotencyKey && digestOf([sessionId, idempotencyKey]) };
    const plan_id = await this.parts.analyzer.analyze(actor, { prompt: text, session_id: sessionId }, headers);
    return { plan_id, text };
  }

  /** Undefined where the message is a new request. */
  private async continuePlan(said: Said, { plan_id, question: asked }: MessageRow): Promise<Taken | undefined> {
    const plan = await this.parts.reader.view(said.actor, plan_id);
    const open = plan.next_question;
    const isSecret = [asked, open].some((question) => question?.type === 'secret');
    if (!isSecret && (await this.isSecretOf(plan_id, said))) return { plan_id, text: MASK, notice: REPEATS_SECRET };
    if (plan.status === 'review' && commandIn(said.text) === 'cancel') {
      await this.parts.control.cancel(said.actor, plan_id, CANCELLED);
      return { plan_id, text: said.text };
    }
    if (!open && !isSecret) return undefined;

    const text = isSecret && !(open && commandIn(said.text, open)) ? MASK : said.text;
    if (!open || open.question_id !== asked?.question_id) return { plan_id, text, notice: MOVED_ON };
    try {
      await this.answer(said, plan, open);
      return { plan_id, text };
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'invalid_answers')) throw error;
      if (plan.capsule !== null) {
        const faults = error.errors.map(({ message }) => message).join('; ');
        return {
          plan_id,
          text,
          notice: `That answer was not taken: ${faults}\nTo ask for something else, say "${CANCEL}" first.`,
        };
      }
      await this.parts.control.cancel(said.actor, plan_id, 'a new request took its place');
      return undefined;
    }
  }

  private answer({ actor, text }: Said, { plan_id, revision }: PlanView, question: OpenQuestion): Promise<void> {
    const { editor, control } = this.parts;
    const command = commandIn(text, question);
    if (command === 'cancel') return control.cancel(actor, plan_id, CANCELLED);
    if (command === 'defaults') return editor.answer(actor, plan_id, { revision, accept_defaults: true });
    const answers = { [question.question_id]: command === 'skip' ? null : text };
    return editor.answer(actor, plan_id, { revision, answers });
  }

  /** A secret that is sent twice must not become the next answer, or a prompt. */
  private isSecretOf(planId: string, { actor, text }: Said): Promise<boolean> {
    const { plans } = this.parts;
    return plans.read(actor, planId, async (plan, sql) => {
      const secrets = await plans.vault.secretsOf(sql, plan).catch(asUnreadable);
      return secrets !== 'unreadable' && text.trim() !== MASK && secrets.mask().text(text.trim()) === MASK;
    });
  }

  private async awaitRest(actor: Principal, planId: string): Promise<void> {
    const { plans, follower } = this.parts;
    const read = (): Promise<{ isBusy: boolean; seq: number }> =>
      plans.read(actor, planId, ({ status, event_seq }) => ({
        isBusy: status === 'approved' || status === 'executing',
        seq: event_seq,
      }));
    const { isBusy, seq } = await read();
    if (!isBusy) return;
    for await (const events of follower.follow(planId, seq, AbortSignal.timeout(WAIT_MS))) {
      if (events.length > 0 && !(await read()).isBusy) return;
    }
  }
}
