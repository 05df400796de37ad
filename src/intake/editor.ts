import { INLINE } from '../domain/capsule/schema.js';
import { same } from '../domain/digest.js';
import type { Basis } from '../domain/draft.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { listed } from '../domain/wording.js';
import { CAPSULE_QUESTION, type CapsuleChooser, type Choice } from '../planner/choose-capsule.js';
import type { Planner } from '../planner/planner.js';
import type { Edit } from '../planner/take-answers.js';
import { HAS_RUN, ownsPlan } from '../plans/allowed.js';
import type { Drafting, Reviser } from '../plans/drafting.js';
import { assertAccepted } from '../plans/new-plan.js';
import type { PlanChange } from '../plans/plan-change.js';
import { RunLedger } from '../plans/run-ledger.js';
import type { PlanRow } from '../plans/tables/index.js';
import type { AmendRequest, IntakeRequest } from './requests.js';

/** Every way in which a person changes a plan. Each makes a revision, which must be approved. */
export class Editor {
  constructor(
    private readonly reviser: Reviser,
    private readonly chooser: CapsuleChooser,
    private readonly planner: Planner,
  ) {}

  answer(actor: Principal, id: string, request: IntakeRequest): Promise<void> {
    return this.reviser.revise(actor, id, {
      draft: async (drafting) => {
        const { plan, basis, previous } = drafting;
        assertOwner(actor, plan);
        if (plan.status !== 'intake' && plan.status !== 'review') {
          throw new Refusal(
            'invalid_state',
            `The plan is ${plan.status}, and takes no more answers.${HAS_RUN.includes(plan.status) ? ' Amend it.' : ''}`,
          );
        }
        assertAccepted(drafting);
        if (basis.action === 'undo')
          throw new Refusal('invalid_state', 'An undo waits for approval. Cancel it, then amend the plan.');
        assertRevision(plan, request.revision);

        const { [CAPSULE_QUESTION]: named, ...others } = request.answers ?? {};
        const choice =
          basis.capsule || named === undefined ? undefined : this.chooser.named(actor, named, 'invalid_answers');
        const answers = basis.capsule ? request.answers : others;
        const draft = await this.planner.draft(as(actor, basis.action, drafting), {
          ...editOf(request),
          answers,
          choice,
        });
        // Saying the same again changes nothing, and so voids no approval.
        return same([draft.basis, draft.outline], [basis, previous]) ? undefined : draft;
      },
    });
  }

  amend(actor: Principal, id: string, request: AmendRequest): Promise<void> {
    return this.reviser.revise(actor, id, {
      draft: (drafting) => {
        assertOwner(actor, drafting.plan);
        assertHasRun(drafting.plan, 'amended');
        assertRevision(drafting.plan, request.revision);
        const choice = this.newCapsule(actor, drafting.basis, request);
        return this.planner.draft(as(actor, 'amend', drafting), { ...editOf(request), choice, afresh: true });
      },
      before: (change) => endLastRun(change, 'the plan was amended'),
      reason: request.reason,
    });
  }

  undo(actor: Principal, id: string, reason?: string): Promise<void> {
    return this.reviser.revise(actor, id, {
      draft: (drafting) => {
        assertHasRun(drafting.plan, 'undone');
        return this.planner.draft(as(actor, 'undo', drafting), { afresh: true });
      },
      before: (change) => endLastRun(change, 'an undo was asked for'),
      reason,
    });
  }

  private newCapsule(actor: Principal, { capsule }: Basis, { definition, upgrade }: AmendRequest): Choice | undefined {
    if (capsule?.id === INLINE) return definition && this.chooser.inline(definition);
    if (definition)
      throw Refusal.ofFields('invalid_definition', [
        { field: 'definition', message: 'only an inline plan takes one; use "upgrade"' },
      ]);
    return upgrade && capsule ? this.chooser.named(actor, capsule.id, 'unknown_capsule') : undefined;
  }
}

function editOf({ refresh_lookups, ...request }: IntakeRequest | AmendRequest): Edit {
  return { ...request, repeat: refresh_lookups ? 'all' : 'failed' };
}

/** A key's limit on tools holds for whatever it edits, too. */
function as({ tools }: Principal, action: Basis['action'], drafting: Drafting): Drafting {
  const { tool_limits } = drafting.basis;
  const isNew = tools && !tool_limits.some((globs) => same(globs, tools));
  return {
    ...drafting,
    basis: { ...drafting.basis, action, tool_limits: isNew ? [...tool_limits, [...tools]] : tool_limits },
  };
}

function assertOwner(actor: Principal, plan: PlanRow): void {
  if (!ownsPlan(actor, plan)) {
    throw new Refusal('forbidden', `Only ${plan.requester}, who requested this plan, or an admin may change it.`);
  }
}

function assertRevision(plan: PlanRow, revision: number | undefined): void {
  if (revision !== undefined && revision !== plan.revision) {
    throw new Refusal(
      'stale_revision',
      `The plan is at revision ${plan.revision}. Read it again, and repeat the request.`,
    );
  }
}

function assertHasRun({ status, run }: PlanRow, what: string): void {
  if (run === 0 || !HAS_RUN.includes(status)) {
    throw new Refusal(
      'invalid_state',
      `The plan is ${status}. Only one that has run, and is ${listed(HAS_RUN)}, can be ${what}.`,
    );
  }
}

/** What is done must be certain before anything is compared with it. */
async function endLastRun(change: PlanChange, reason: string): Promise<void> {
  const run = await change.run();
  if (change.plan.hold && run.state !== 'finished')
    throw new Refusal(
      'invalid_state',
      'The plan is held after a restore, so it is not known what it has done. Resume it first.',
    );
  const open = await change.sql.query<{ id: string }[]>(
    `SELECT id FROM project_plan_tasks WHERE plan_id = $1 AND run = $2
       AND (state IN ('running', 'asking', 'checking', 'unknown') OR (state = 'ready' AND (tries ->> 'inDoubt')::boolean))`,
    [change.plan.id, run.number],
  );
  if (open.length > 0) {
    throw new Refusal(
      'invalid_state',
      `It is not known how ${listed(open.map(({ id }) => id))} ended. Wait for it, or resolve it, first.`,
    );
  }
  if (run.state === 'finished') return;
  const ledger = new RunLedger(change, run);
  await ledger.stop('fail', reason, { byPerson: true });
  await ledger.conclude();
}
