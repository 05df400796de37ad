import { CREATE } from '../language/intent.js';
import { isMeaningful } from '../language/terms.js';
import { articleOf, type Word } from './reading.js';

const ANY_CREATING = /^(?:new|create|make|add)$/;

/** Where a phrase is said, word for word but in any inflection. */
export function placesOf(phrase: readonly Word[], words: readonly Word[]): Word[][] {
  if (!words.some(({ exact }) => exact === phrase[0]?.exact)) return [];
  return words.flatMap(({ clause }, at) => {
    const isSaid = phrase.every(
      ({ exact }, index) => words[at + index]?.exact === exact && words[at + index]?.clause === clause,
    );
    return isSaid ? [words.slice(at, at + phrase.length)] : [];
  });
}

/** Where its words or their synonyms stand close together, in any order. */
export function loosePlacesOf(name: readonly Word[], words: readonly Word[], wished: readonly Word[]): Word[][] {
  const terms = new Set(name.map(({ term }) => term));
  const [verb, noun, ...more] = name;
  // To ask for "a database" is to ask for a new one.
  const implied =
    ANY_CREATING.test(verb?.text ?? '') && more.length === 0
      ? wished.filter((word) => word.term === noun?.term && articleOf(word, words) === 'a')
      : [];
  if (implied.length > 0) return implied.map((word) => [word]);
  // "Make a plan" does not say "launch plan", nor every "create" the keyword "scaffold".
  if (name.some(({ text, term }) => term === CREATE && !ANY_CREATING.test(text))) return [];
  if (!name.some(({ text, term }) => isMeaningful(text) && term !== CREATE)) return [];
  return words.flatMap((first, at) => {
    if (!terms.has(first.term)) return [];
    const near = words.slice(at, at + name.length + 2).filter(({ clause }) => clause === first.clause);
    const place = near.filter(
      ({ term }, index) => terms.has(term) && near.findIndex((one) => one.term === term) === index,
    );
    return place.length === terms.size ? [place] : [];
  });
}
