import MiniSearch from 'minisearch';
import type { Capsule } from '../domain/capsule/schema.js';
import type { Decision } from '../domain/draft.js';
import { ADDRESS, EMAIL, QUOTED, termOf, without, wordsOf } from './words.js';

const WEIGHTS = { keywords: 4, title: 3, examples: 1.5, description: 1 };
/** How far the best capsule must be ahead of the next. A wrong guess is worse than a question. */
const CLEAR_LEAD = 1.4;
const MOST_TERMS = 200;

export interface Ranking {
  decision: Decision;
  /** Best first. */
  candidates: string[];
}

/** Ranks one version of the catalog against prompts. */
export class CapsuleRanker {
  private readonly index = new MiniSearch({ fields: Object.keys(WEIGHTS), tokenize: wordsOf, processTerm: termOf });
  /** For each capsule, the terms of its title and of each keyword. */
  private readonly names = new Map<string, string[][]>();

  constructor(capsules: readonly Capsule[]) {
    for (const { id, title, description, keywords, examples } of capsules) {
      this.index.add({ id, title, description, keywords: keywords.join(' '), examples: examples.join(' ') });
      this.names.set(id, [title, ...keywords, ...examples].map(termsOf));
    }
  }

  rank(prompt: string, isOffered: (id: string) => boolean): Ranking {
    // What is quoted, and addresses, are answers: a site called "Widget onboarding" is still a site.
    const terms = [...new Set(termsOf(without(prompt, ADDRESS, EMAIL, QUOTED)))].slice(0, MOST_TERMS);
    const found = this.index
      .search(
        { queries: terms },
        { boost: WEIGHTS, processTerm: (term) => term, filter: ({ id }) => isOffered(String(id)) },
      )
      .map(({ id, score, terms: matched }) => ({ id: String(id), score, matched }))
      .sort((left, right) => right.score - left.score || (left.id < right.id ? -1 : 1));
    const candidates = found.map(({ id }) => id);
    const decide = (chosen: string | null, reason: string): Ranking => {
      const alternatives = candidates.filter((id) => id !== chosen).slice(0, 5);
      return { candidates, decision: { kind: 'planning', subject: 'capsule', chosen, reason, alternatives } };
    };

    const [best, next] = found;
    if (!best) return decide(null, 'no capsule has any word of the prompt');
    const isNamed = this.names
      .get(best.id)
      ?.some((name) => name.length > 0 && name.every((term) => terms.includes(term)));
    if (!isNamed && best.matched.length < 3)
      return decide(null, `the prompt has no whole title or keyword of ${best.id}, the nearest`);
    if (next && best.score < CLEAR_LEAD * next.score)
      return decide(null, `${best.id} and ${next.id} fit about equally well`);
    const words = [...new Set(wordsOf(prompt).filter((word) => best.matched.includes(termOf(word) ?? '')))].slice(
      0,
      10,
    );
    return decide(best.id, `it fits the prompt best, on the words: ${words.join(', ')}`);
  }
}

function termsOf(text: string): string[] {
  return wordsOf(text).flatMap((word) => termOf(word) ?? []);
}
