import type { Catalog, CatalogEntry } from '../catalog/catalog.js';
import { loadInline } from '../domain/capsule/load.js';
import type { Capsule } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import type { Decision, Origin } from '../domain/draft.js';
import { fieldErrors } from '../domain/faults.js';
import type { OpenQuestion } from '../domain/intake/answers.js';
import type { Json } from '../domain/json.js';
import type { Principal } from '../domain/principal.js';
import { Refusal, type RefusalCode } from '../domain/refusal.js';
import { clipped, suggestion } from '../domain/wording.js';
import type { Stated } from './extract/read-by-rules.js';
import { keptFor } from './kept-for.js';
import { CapsuleRanker, type Ranking } from './rank-capsules.js';
import { readPrompt } from './read-prompt.js';

/** What a plan is to be made from, and how that was decided. */
export interface Choice {
  /** Undefined where nothing fits, and `question` is asked. */
  entry?: CatalogEntry;
  question?: OpenQuestion;
  /** What the prompt says, where the proposal has read it already. */
  stated?: Stated;
  origin: Origin;
  decisions: Decision[];
}

export const CAPSULE_QUESTION = 'capsule';
const MOST_OPTIONS = 50;

const rankerOf = keptFor(
  (entries: readonly CatalogEntry[]) =>
    new CapsuleRanker(entries.flatMap(({ capsule }) => (capsule.internal ? [] : [capsule]))),
);

function requested(entry: CatalogEntry, reason: string): Choice {
  const decision: Decision = {
    kind: 'planning',
    subject: 'capsule',
    chosen: entry.capsule.id,
    reason,
    alternatives: [],
  };
  return { entry, origin: { by: 'request', composed: false }, decisions: [decision] };
}

export class CapsuleChooser {
  constructor(private readonly catalog: Catalog) {}

  inline(definition: Json): Choice {
    const { value: capsule, faults } = loadInline(definition);
    if (faults) throw Refusal.ofFields('invalid_definition', fieldErrors(faults, ['definition']));
    return requested({ capsule, text: JSON.stringify(definition) }, 'the request brought its own definition');
  }

  /** By id or title, in any letter case. */
  named(actor: Principal, name: Json, code: RefusalCode): Choice {
    const offered = this.catalog.offeredTo(actor);
    const typed = typeof name === 'string' ? name.trim().toLowerCase() : '';
    const titled = offered.filter(({ capsule }) => capsule.title.toLowerCase() === typed);
    const entry = offered.find(({ capsule }) => capsule.id === typed) ?? (titled.length === 1 ? titled[0] : undefined);
    if (entry) return requested(entry, `${actor.subject} named it`);
    const message = this.catalog.broken.some(({ id }) => id === typed)
      ? `the file of "${typed}" has faults; an operator can read them at /v1/capsules/faults`
      : `there is no capsule "${clipped(typed, 100)}" that you may request${suggestion(
          typed,
          offered.map(({ capsule }) => capsule.id),
        )}`;
    throw Refusal.ofFields(code, [{ field: CAPSULE_QUESTION, message }]);
  }

  offeredTo(actor: Principal): CatalogEntry[] {
    return this.catalog.offeredTo(actor);
  }

  rank(prompt: string, offered: readonly CatalogEntry[]): Ranking {
    return rankerOf(this.catalog.entries).rank(prompt, offered);
  }

  /** The nearest capsules first, then those that need nothing earlier. Any other's id is an answer too. */
  question(nearest: readonly CatalogEntry[], offered: readonly CatalogEntry[]): OpenQuestion {
    const openers = offered.filter(({ capsule }) => sessionQuestionsOf(capsule).length === 0);
    const capsules = [...new Set([...nearest, ...openers, ...offered])]
      .slice(0, MOST_OPTIONS)
      .map(({ capsule }) => capsule);
    const options = capsules.map(({ id, title }) => ({ value: id, label: title }));
    const examples = capsules
      .filter(hasWholeExample)
      .slice(0, 3)
      .map(({ examples: [first] }) => `"${first}"`);
    return {
      module: null,
      question_id: CAPSULE_QUESTION,
      prompt: 'Which of these do you want?',
      type: 'select',
      required: true,
      default: null,
      quick_replies: options.slice(0, 8).map(({ value }) => value),
      options,
      help: examples.length > 0 ? `Requests that are understood: ${examples.join(', ')}.` : undefined,
    };
  }
}

/** The ids of what it cannot do without, and expects an earlier plan of the session to have given. */
function sessionQuestionsOf(capsule: Capsule): string[] {
  return allQuestions(capsule).flatMap(({ id, required, remember }) =>
    required && remember === 'session' ? [id] : [],
  );
}

/** Its first example works as a first message. One that `follows` is offered only where it has what it needs. */
const hasWholeExample = keptFor((capsule: Capsule): boolean => {
  const [example] = capsule.examples;
  if (example === undefined) return false;
  const isStated = (id: string): boolean => Object.hasOwn(readPrompt(example, capsule).answers, id);
  return capsule.follows !== undefined || sessionQuestionsOf(capsule).every(isStated);
});
