import type { CatalogEntry } from '../catalog/catalog.js';
import { INLINE } from '../domain/capsule/schema.js';
import type { Decision } from '../domain/draft.js';
import { Refusal } from '../domain/refusal.js';
import { listed } from '../domain/wording.js';
import { ModelFailure } from '../model/model.js';
import { chooseByModel, composeByModel, type Asking } from './ask-model.js';
import type { CapsuleChooser, Choice } from './choose-capsule.js';
import { pickByRules } from './compose/by-rules.js';
import { Composition, type Pick } from './compose/definition.js';
import { rankTools } from './compose/rank-tools.js';
import type { PlanningContext } from './context.js';
import type { Ranking } from './rank-capsules.js';
import { readPrompt } from './read-prompt.js';

/** Few, because some servers cut a long prompt off without saying so. */
const SHOWN_TO_A_MODEL = { capsules: 8, tools: 12 };

/** Says what a prompt asks for: a capsule, a plan composed of tools, or that it cannot tell. It is only a proposal. */
export class Proposer {
  constructor(private readonly chooser: CapsuleChooser) {}

  async propose(context: PlanningContext, asking?: Asking): Promise<Choice> {
    const ranking = this.chooser.rank(context.prompt, context.capsules);
    if (!asking) return this.byRules(context, ranking);
    try {
      return await this.byModel(asking, ranking);
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      const choice = await this.byRules(context, ranking);
      const fallback = decision('planner', 'rules', `the model failed: ${error.message}`, ['model']);
      return {
        ...choice,
        origin: { ...choice.origin, fallback_reason: error.message },
        decisions: [fallback, ...choice.decisions],
      };
    }
  }

  private async byRules(
    context: PlanningContext,
    { chosen, reason, candidates, isContested }: Ranking,
  ): Promise<Choice> {
    const origin = { by: 'rules', composed: false } as const;
    const ranked = decision('capsule', chosen?.capsule.id ?? null, reason, idsOf(candidates));
    if (chosen) return { entry: chosen, origin, decisions: [ranked] };
    // Where two capsules fit, the person means one of them, and not a bare tool.
    const picks = isContested ? [] : pickByRules(context.prompt, await context.tools());
    const composed = this.compose(context, picks, 'each part of the prompt names one of these tools');
    return {
      question: this.chooser.question(candidates, context.capsules),
      ...composed,
      origin: { ...origin, composed: 'entry' in composed },
      decisions: [ranked, ...composed.decisions],
    };
  }

  private async byModel(asking: Asking, { candidates }: Ranking): Promise<Choice> {
    const { context } = asking;
    const shown = [...new Set([...candidates, ...context.capsules])].slice(0, SHOWN_TO_A_MODEL.capsules);
    const {
      value: { entry, stated, reason },
      faults,
    } = await chooseByModel(asking, shown);
    const decisions = [
      ...corrections(faults),
      decision('capsule', entry?.capsule.id ?? null, `the model: ${reason}`, idsOf(shown)),
    ];
    if (entry) {
      const found = readPrompt(context.prompt, entry.capsule);
      return {
        entry,
        stated: { answers: { ...found.answers, ...stated.answers }, without: stated.without },
        origin: { by: 'model', composed: false },
        decisions,
      };
    }

    const usable = await context.tools();
    const tools = [...new Set([...rankTools(context.prompt, usable).map(({ tool }) => tool), ...usable])].slice(
      0,
      SHOWN_TO_A_MODEL.tools,
    );
    const reply = tools.length > 0 ? await composeByModel(asking, tools) : undefined;
    const composed = this.compose(context, reply?.value.picks ?? [], `the model: ${reply?.value.reason}`);
    return {
      question: this.chooser.question(candidates, context.capsules),
      ...composed,
      origin: { by: 'model', composed: 'entry' in composed },
      decisions: [...decisions, ...corrections(reply?.faults ?? []), ...composed.decisions],
    };
  }

  private compose(
    { maxSteps, maxCost }: PlanningContext,
    picks: readonly Pick[],
    reason: string,
  ): Omit<Choice, 'origin'> {
    if (picks.length === 0) return { decisions: [] };
    const tools = listed(picks.map(({ tool }) => tool.name));
    const none = (why: string): Omit<Choice, 'origin'> => ({
      decisions: [decision('composition', null, `${tools}: ${why}`, [])],
    });
    if (picks.length > maxSteps) return none(`that is ${picks.length} steps, and a composed plan may have ${maxSteps}`);
    if (picks.reduce((sum, { tool }) => sum + tool.cost, 0) > maxCost)
      return none('that would cost more than the budget');
    const { definition, answers, isWhole, faults } = new Composition(picks);
    if (!isWhole) return none(faults.join('; '));
    try {
      const { entry } = this.chooser.inline(definition);
      return {
        entry,
        stated: { answers, without: [] },
        decisions: [decision('composition', INLINE, `${tools}: ${reason}`, [])],
      };
    } catch (error) {
      if (error instanceof Refusal) return none(error.message);
      throw error;
    }
  }
}

function decision(subject: string, chosen: string | null, reason: string, others: readonly string[]): Decision {
  return { kind: 'planning', subject, chosen, reason, alternatives: others.filter((id) => id !== chosen).slice(0, 5) };
}

function corrections(faults: readonly string[]): Decision[] {
  return faults.length > 0
    ? [decision('model reply', 'corrected', `dropped or repaired: ${faults.join('; ')}`, [])]
    : [];
}

function idsOf(entries: readonly CatalogEntry[]): string[] {
  return entries.slice(0, 6).map(({ capsule }) => capsule.id);
}
