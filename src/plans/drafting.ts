import type { Capsule } from '../domain/capsule/schema.js';
import type { Basis, Draft, Outline } from '../domain/draft.js';
import { NOTHING_SPENT, plus } from '../domain/gate/budget.js';
import type { History } from '../domain/manifest/amend.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { KeyedQueue } from '../platform/keyed-queue.js';
import { readDoubtful, readHistory } from './history.js';
import type { PlanChange } from './plan-change.js';
import type { Changer, Plans } from './plans.js';
import { readRun } from './results.js';
import { enterReview } from './review.js';
import { readRevision, revise } from './revisions.js';
import type { PlanRow } from './tables/index.js';
import type { Secrets } from './vault.js';

/** All that the planner needs of a plan to draft its next revision. */
export interface Drafting {
  plan: PlanRow & { prompt: string };
  basis: Basis;
  previous?: Outline;
  secrets: Secrets;
  /** By kind of tool, the servers of the last run. */
  serversUsed: Record<string, string>;
  /** Steps of the last run that count as not done, although their tool may have acted. */
  doubtful: string[];
  readHistory(withResults?: ReadonlySet<string>): Promise<History>;
  /** Commits the record of a lookup at once, whatever becomes of the draft. */
  aside: <T>(capsule: Capsule, work: (change: PlanChange) => T) => Promise<T>;
}

export interface Revising {
  /** Throws a refusal if the plan cannot be revised. Returns undefined if there is nothing to revise. */
  draft(drafting: Drafting): Promise<Draft | undefined>;
  /** In the same change, before the revision is stored. */
  before?(change: PlanChange): Promise<void>;
  reason?: string;
  /** The revision's author, where that is not whoever asked. */
  author?: Changer;
}

const MOST_TRIES = 5;

/** Drafting lists tools, and so happens with no lock held. A draft is stored only if the plan has not moved meanwhile. */
export class Reviser {
  private readonly queue = new KeyedQueue();

  constructor(private readonly plans: Plans) {}

  async revise(actor: Principal, id: string, revising: Revising): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (await this.queue.run(id, () => this.tryOnce(actor, id, revising))) return;
    }
    throw new Refusal('stale_revision', 'The plan keeps changing. Read it again, and repeat the request.');
  }

  private async tryOnce(actor: Principal, id: string, revising: Revising): Promise<boolean> {
    const drafting = await this.read(actor, id, revising.author);
    const draft = await revising.draft(drafting);
    if (!draft) return true;
    return this.plans.change(revising.author ?? actor, id, async (change) => {
      if (change.plan.event_seq !== drafting.plan.event_seq) return false;
      await revising.before?.(change);
      await storeDraft(change, draft, drafting.secrets, revising.reason);
      return true;
    });
  }

  private read(actor: Principal, id: string, author: Changer = actor): Promise<Drafting> {
    return this.plans.read(actor, id, async (plan, sql) => {
      const [[row], { basis, outline }, run] = await Promise.all([
        sql.query<{ prompt: string }[]>('SELECT prompt FROM project_plans WHERE id = $1', [plan.id]),
        readRevision(sql, plan.id, plan.revision, 'basis', 'outline'),
        readRun(sql, plan.id, plan.run),
      ]);
      const used = run ? (await readRevision(sql, plan.id, run.revision, 'outline')).outline.tool_suggestions : [];
      const seen = { ...plan, prompt: row?.prompt ?? '' };
      return {
        plan: seen,
        basis,
        previous: outline,
        secrets: await this.plans.vault.secretsOf(sql, plan),
        serversUsed: Object.fromEntries(used.flatMap(({ type, chosen }) => (chosen ? [[type, chosen]] : []))),
        doubtful: run ? await readDoubtful(sql, plan.id, run.number) : [],
        readHistory: (withResults) => readHistory(this.plans.database.manager, plan.id, withResults),
        aside: (_, work) => changeAside(this.plans, author, seen, work),
      };
    });
  }
}

/** A change that drafting itself makes. It moves `seen` along, so that it does not count as someone else's. */
export function changeAside<T>(
  plans: Plans,
  actor: Changer,
  seen: PlanRow,
  work: (change: PlanChange) => T,
): Promise<T> {
  return plans.change(actor, seen.id, (change) => {
    const isUnmoved = change.plan.event_seq === seen.event_seq;
    const value = work(change);
    if (isUnmoved) seen.event_seq = change.plan.event_seq;
    return value;
  });
}

export async function storeDraft(change: PlanChange, draft: Draft, secrets: Secrets, reason?: string): Promise<void> {
  await change.keep(secrets);
  await revise(change, draft, reason);
  for (const call of draft.model_calls ?? []) {
    change.plan.spent = plus(change.plan.spent, { ...NOTHING_SPENT, tokens: call.tokens });
    change.record('model.called', call);
  }
  await enterReview(change, draft.outline);
}
