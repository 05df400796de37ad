import type { Catalog, CatalogEntry } from '../catalog/catalog.js';
import { loadInline } from '../domain/capsule/load.js';
import { INLINE } from '../domain/capsule/schema.js';
import type { Decision } from '../domain/draft.js';
import { fieldErrors } from '../domain/faults.js';
import type { OpenQuestion } from '../domain/intake/answers.js';
import type { Json } from '../domain/json.js';
import type { Principal } from '../domain/principal.js';
import { Refusal, type RefusalCode } from '../domain/refusal.js';
import { clipped, suggestion } from '../domain/wording.js';
import { CapsuleRanker } from './rank-capsules.js';

export interface Choice {
  /** Undefined where nothing fits, and `question` is asked. */
  entry?: CatalogEntry;
  question?: OpenQuestion;
  decision: Decision;
}

export const CAPSULE_QUESTION = 'capsule';

const decided = (chosen: string, reason: string): Decision => ({
  kind: 'planning',
  subject: 'capsule',
  chosen,
  reason,
  alternatives: [],
});

export class CapsuleChooser {
  private readonly rankers = new WeakMap<readonly CatalogEntry[], CapsuleRanker>();

  constructor(private readonly catalog: Catalog) {}

  inline(definition: Json): Choice {
    const { value: capsule, faults } = loadInline(definition);
    if (faults) throw Refusal.ofFields('invalid_definition', fieldErrors(faults, ['definition']));
    return {
      entry: { capsule, text: JSON.stringify(definition) },
      decision: decided(INLINE, 'the request brought its own definition'),
    };
  }

  /** By id or title, in any letter case. */
  named(actor: Principal, name: Json, code: RefusalCode): Choice {
    const offered = this.catalog.offeredTo(actor);
    const typed = typeof name === 'string' ? name.trim().toLowerCase() : '';
    const titled = offered.filter(({ capsule }) => capsule.title.toLowerCase() === typed);
    const entry = offered.find(({ capsule }) => capsule.id === typed) ?? (titled.length === 1 ? titled[0] : undefined);
    if (entry) return { entry, decision: decided(entry.capsule.id, `${actor.subject} named it`) };
    const message = this.catalog.broken.some(({ id }) => id === typed)
      ? `the file of "${typed}" has faults; an operator can read them at /v1/capsules/faults`
      : `there is no capsule "${clipped(typed, 100)}" that you may request${suggestion(
          typed,
          offered.map(({ capsule }) => capsule.id),
        )}`;
    throw Refusal.ofFields(code, [{ field: CAPSULE_QUESTION, message }]);
  }

  byPrompt(actor: Principal, prompt: string): Choice {
    const { entries } = this.catalog;
    const ranker =
      this.rankers.get(entries) ??
      new CapsuleRanker(entries.flatMap(({ capsule }) => (capsule.internal ? [] : [capsule])));
    this.rankers.set(entries, ranker);
    const offered = new Map(this.catalog.offeredTo(actor).map((entry) => [entry.capsule.id, entry]));
    const { decision, candidates } = ranker.rank(prompt, (id) => offered.has(id));
    const entry = offered.get(decision.chosen ?? '');
    if (entry) return { entry, decision };

    const ids = [...new Set([...candidates, ...offered.keys()])];
    const question: OpenQuestion = {
      ...{ module: null, question_id: CAPSULE_QUESTION, type: 'select', required: true, default: null },
      prompt: 'Which of these do you want?',
      quick_replies: ids.slice(0, 8),
      options: ids.map((value) => ({ value, label: offered.get(value)?.capsule.title ?? value })),
    };
    return { question, decision };
  }
}
