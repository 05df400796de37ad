import type { Capsule } from '../domain/capsule/schema.js';
import type { Basis, Draft } from '../domain/draft.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { changeAside, storeDraft, type Drafting } from './drafting.js';
import type { PlanChange } from './plan-change.js';
import type { Plans } from './plans.js';
import { revise, withdraw } from './revisions.js';
import type { Secrets } from './vault.js';

/** What a plan's row holds of its request only once that is accepted. */
const WITHHELD = {
  prompt: '',
  metadata: {},
  session_id: null,
  in_session: false,
  idempotency_key: null,
  request_fingerprint: null,
};
/** After this long, the process that had the request is taken to have died. */
const OPEN_FOR_MS = 3_600_000;
const PENDING = {
  code: 'lookups_pending',
  message: 'The request that makes this plan has not finished. If it never does, send it again.',
};

/** A plan that is only the record of a request's lookups takes no answers: it lacks the request. */
export function assertAccepted({ previous }: Drafting): void {
  if (previous?.problems.some(({ code }) => code === PENDING.code)) throw new Refusal('invalid_state', PENDING.message);
}

/**
 * A plan that is still being drafted. It is stored with its first draft, unless a lookup comes before that: no call is
 * made off the record, so the plan is then stored empty first, and ends as `cancelled` if the request is refused.
 */
export class NewPlan {
  private opened?: Promise<void>;

  constructor(
    private readonly plans: Plans,
    private readonly actor: Principal,
    private readonly plan: Drafting['plan'],
    private readonly basis: Basis,
  ) {}

  readonly aside: Drafting['aside'] = async (capsule, work) => {
    await (this.opened ??= this.open(capsule));
    return changeAside(this.plans, this.actor, this.plan, work);
  };

  async store(
    drafted: Promise<Draft>,
    secrets: Secrets,
    alongside?: (change: PlanChange) => Promise<void>,
  ): Promise<void> {
    const { plans, actor, plan } = this;
    try {
      const draft = await drafted;
      const store = async (change: PlanChange): Promise<void> => {
        await storeDraft(change, draft, secrets);
        await alongside?.(change);
      };
      if (!this.opened) return await plans.create(actor, plan, store);
      await plans.change(actor, plan.id, (change) => {
        if (change.plan.event_seq !== plan.event_seq)
          throw new Refusal('stale_revision', 'The plan was changed while its lookups were made. Repeat the request.');
        const { prompt, metadata, session_id, in_session, idempotency_key, request_fingerprint } = plan;
        Object.assign(change.plan, { prompt, metadata, session_id, in_session, idempotency_key, request_fingerprint });
        return store(change);
      });
    } catch (error) {
      await this.opened?.then(() => this.abandon(error));
      throw error;
    }
  }

  private open(capsule: Capsule): Promise<void> {
    const { plan } = this;
    const empty: Draft = {
      basis: { ...this.basis, capsule, notes: undefined },
      outline: {
        ...{ objective: capsule.title, answers: {}, questions: [], modules: [], tool_suggestions: [] },
        ...{ risks: [], problems: [PENDING], warnings: [], decisions: [] },
      },
      manifest: null,
    };
    return this.plans.create(this.actor, { ...plan, ...WITHHELD }, async (change) => {
      await revise(change, empty);
      change.plan.expires_at = new Date(change.now.getTime() + OPEN_FOR_MS);
      plan.event_seq = change.plan.event_seq;
    });
  }

  private abandon(error: unknown): Promise<void> {
    const reason = `its request was not accepted${error instanceof Refusal ? `: ${error.code}` : ''}`;
    return this.plans.change('system:intake', this.plan.id, async (change) => {
      if (change.plan.last_revision === 1 && change.plan.status === 'intake')
        await withdraw(change, 'cancelled', reason);
    });
  }
}
