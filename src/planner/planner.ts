import type { LookupCaller } from '../calls/lookup-caller.js';
import type { Draft } from '../domain/draft.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { Recall } from '../memory/recall.js';
import type { Model } from '../model/model.js';
import type { Drafting } from '../plans/drafting.js';
import { budgetOf } from '../plans/review.js';
import type { Config } from '../platform/config/load-config.js';
import { FairShare } from '../platform/fair-share.js';
import type { Logger } from '../platform/log.js';
import type { Registry } from '../registry/registry.js';
import type { CapsuleChooser } from './choose-capsule.js';
import { tenantAs, usableTools, type PlanningContext } from './context.js';
import { Drafter } from './drafter.js';
import { Proposer } from './proposer.js';
import type { Edit } from './take-answers.js';

export interface Progress {
  stage: 'recall' | 'context' | 'draft' | 'check';
  message: string;
}

export interface PlannerParts {
  chooser: CapsuleChooser;
  registry: Registry;
  lookups: LookupCaller;
  recall: Recall;
  config: Config;
  log: Logger;
  model?: Model;
}

/** The one place where anything is guessed. It stores no draft, has only lookups made, and has no say in approval. */
export class Planner {
  private readonly proposer: Proposer;
  private readonly drafter: Drafter;
  /** So that one tenant cannot use up the model's capacity. */
  private readonly share: FairShare;

  constructor(private readonly parts: PlannerParts) {
    this.proposer = new Proposer(parts.chooser);
    this.drafter = new Drafter(parts.registry, parts.lookups, parts.recall, parts.config);
    this.share = new FairShare(Infinity, (tenant) => parts.config.tenant(tenant).limits.drafts);
  }

  /** The next draft of a plan whose capsule is known, or named by the edit. */
  draft(drafting: Drafting, edit: Edit): Promise<Draft> {
    return this.logged(drafting, () => this.drafter.draft(drafting, edit));
  }

  /** The first draft of a plan that has only its prompt: recall memory, gather context, draft, check. */
  plan(actor: Principal, drafting: Drafting, edit: Edit, report: (progress: Progress) => void): Promise<Draft> {
    const { model, recall, config } = this.parts;
    const { plan } = drafting;
    return this.logged(drafting, async () => {
      const budget = budgetOf(plan, config.tenant(plan.tenant));
      const consultation = model?.consult(budget.policy === 'block' ? budget.tokens : undefined, (purpose) => {
        report({ stage: purpose === 'embed' ? 'recall' : 'draft', message: `Asking the model to ${purpose}` });
      });
      report({ stage: 'recall', message: 'Recalling earlier plans' });
      const memory = consultation ? await recall.about(plan, plan.prompt, consultation) : [];

      report({ stage: 'context', message: 'Gathering capsules and guidelines' });
      const context = await this.contextOf(actor, drafting);

      report({ stage: 'draft', message: 'Working out what is asked for' });
      const choice = await this.proposer.propose(context, consultation && { consultation, context, memory });
      for (const call of consultation?.calls ?? []) this.parts.log.info({ plan_id: plan.id, ...call }, 'model called');

      report({ stage: 'check', message: 'Checking answers, tools and policy' });
      return { ...(await this.drafter.draft(drafting, { ...edit, choice })), model_calls: consultation?.calls };
    });
  }

  private async contextOf(actor: Principal, { plan, basis }: Drafting): Promise<PlanningContext> {
    const { chooser, registry, recall, config } = this.parts;
    const tenant = config.tenant(plan.tenant);
    const { policy, calls = Infinity, cost = Infinity } = budgetOf(plan, tenant);
    const offered = chooser.offeredTo(actor);
    const fitting = await Promise.all(offered.map(({ capsule }) => recall.hasWhatItFollows(plan, capsule)));
    return {
      prompt: plan.prompt,
      persona: plan.persona,
      ...tenantAs(tenant, plan.persona),
      notes: basis.notes ?? '',
      capsules: offered.filter((_, at) => fitting[at]),
      tools: () => usableTools(registry, plan, basis),
      maxSteps: Math.min(config.plannerMaxSteps, basis.max_steps ?? Infinity, policy === 'block' ? calls : Infinity),
      maxCost: policy === 'block' ? cost : Infinity,
    };
  }

  private async logged({ plan }: Drafting, work: () => Promise<Draft>): Promise<Draft> {
    const log = this.parts.log.child({ plan_id: plan.id, session_id: plan.session_id, trace_id: plan.trace_id });
    const begun = performance.now();
    const duration = (): number => Math.round(performance.now() - begun);
    log.info('planning started');
    try {
      const draft = await this.share.run(plan.tenant, work);
      const { questions, review } = draft.outline;
      log.info(
        {
          capsule: draft.basis.capsule?.id ?? null,
          questions: questions.length,
          digest: review?.digest,
          duration_ms: duration(),
        },
        'planning finished',
      );
      return draft;
    } catch (error) {
      log.info(
        { code: error instanceof Refusal ? error.code : 'internal', duration_ms: duration() },
        'planning refused',
      );
      throw error;
    }
  }
}
