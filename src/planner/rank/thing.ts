import { CREATE } from '../language/intent.js';
import { CONTAINERS } from '../language/vocabulary.js';
import { OPEN_ENDED } from './match.js';
import type { Wish, Word } from './reading.js';

/** What a wish asks for, as one capsule reads it. */
export interface Thing {
  /** Its noun, or the verb where that names the job. */
  thing?: Word;
  /** The verb names the job, and anything may follow, as in "buy a projector". But "rotate the logs" is another job. */
  isOpenObject: boolean;
  /** It is to be made, even if it is "the" thing, as in "set up the Easter campaign". */
  isMade: boolean;
}

/** "Open the site" and "make the repository public" create nothing. */
const ALSO_ON_EXISTING = new Set(['make', 'open', 'add', 'start']);
/** It follows the thing, as in "a site built" and "scan required". */
const DONE = /[^e]ed$|^(?:built|done|drawn|written)$/;

/** `mentions` are the places of the capsule's names, and `answered` has the terms of its answers. */
export function thingOf(
  { action, wished, referred }: Wish,
  mentions: readonly Word[][],
  tie: (word: Word) => number,
  answered: ReadonlySet<string>,
): Thing {
  const said = wished.filter((word) => word.isContent && word !== action);
  const isBeside = ({ term, text }: Word): boolean => answered.has(term) || CONTAINERS.has(text) || DONE.test(text);
  const noun = said.findLast((word) => tie(word) > 0 || !isBeside(word));
  const earlier = referred.filter(({ isContent }) => isContent);
  const last = noun ?? earlier.findLast((word) => mentions.flat().includes(word)) ?? earlier.at(-1);
  const isNamedByVerb = action?.term !== CREATE && mentions.some((place) => place.length === 1 && place[0] === action);
  const isOpenObject =
    isNamedByVerb && last !== undefined && tie(last) === 0 && !wished.some(({ text }) => text === 'the');
  const isMaking =
    action !== undefined &&
    OPEN_ENDED.has(action.term) &&
    (!ALSO_ON_EXISTING.has(action.text) || (action.text === 'make' && noun === said.at(-1) && noun === wished.at(-1)));
  return { thing: isOpenObject ? action : last, isOpenObject, isMade: isMaking && noun !== undefined && !isOpenObject };
}
