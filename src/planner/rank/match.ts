// Which part of a prompt asks for a capsule, and whether that rules the capsule out.
import { CREATE } from '../language/intent.js';
import { ACTION_WORDS, exactTermOf, termOf } from '../language/terms.js';
import { placesOf } from './places.js';
import type { Profile, Profiles } from './profiles.js';
import type { Reading, Wish, Word } from './reading.js';

/** A capsule that shares words with the prompt. */
export interface Match {
  profile: Profile;
  /** What each word of the prompt says for it. */
  weights: Map<Word, number>;
  /** The part of the prompt that would be asking for it. */
  wish: Wish;
}

/** Any job can be asked for with these: "write the release note". */
export const OPEN_ENDED = new Set(['create', 'write', 'book', 'deploy', 'remind', 'handle', 'plan'].map(termOf));
/** These leave it to the noun to say what the job is: "place an order". */
export const LIGHT = new Set(
  'submit place file log request register process trigger initiate enable order raise give publish issue call'
    .split(' ')
    .map(exactTermOf),
);
const CHANGE = termOf('change');
const NO_WISH: Wish = { wished: [], referred: [], isOrder: false };

/** The first that names the capsule or speaks of it, so that a preamble or a detail is not taken for the request. */
export function wishFor({ wishes }: Reading, { capsule, names }: Profile, profiles: Profiles): Wish {
  const isOwn = (word: Word): boolean =>
    word.isContent && word.term !== CREATE && profiles.tie(word, capsule.id) >= 0.6;
  const speaking = wishes.filter(({ wished, referred }) => [...wished, ...referred].some(isOwn));
  const isNaming = ({ wished, referred }: Wish): boolean =>
    names.some((name) => placesOf(name, [...referred, ...wished]).length > 0);
  return (speaking.length > 1 ? speaking.find(isNaming) : undefined) ?? speaking[0] ?? wishes[0] ?? NO_WISH;
}

/** Why the capsule cannot be meant, however many of its words the prompt has. */
export function objectionTo(reading: Reading, { profile, wish }: Match): string | undefined {
  const { words, mood } = reading;
  const { action } = wish;
  if (mood === 'other') return 'the prompt does not ask for something to be done';
  if (isNotFor(reading, wish, profile)) return 'the prompt asks for something that it is not for';
  if (!action || OPEN_ENDED.has(action.term) || profile.actions.has(action.term)) return undefined;
  if (action.term === CHANGE && !profile.makes) return undefined;
  // Nobody knows what an unlisted verb means, but one that acts on "the" thing does not make one.
  const isOnExisting = profile.makes && !LIGHT.has(action.exact) && words[words.indexOf(action) + 1]?.text === 'the';
  const isForeign = ACTION_WORDS.has(action.text) || isOnExisting;
  return isForeign ? 'does not do what the prompt opens with' : undefined;
}

export function isNotFor(reading: Reading, wish: Wish, profile: Profile): boolean {
  const wished = reading.words.filter((word, at) => wish.wished.includes(word) || (at < 2 && !wish.action));
  const ruledOut = ruledOutIn(reading, profile);
  const last = wished.findLastIndex((word) => ruledOut.includes(word));
  // In "a customer website" it only describes the thing.
  return last >= 0 && !profile.names.some((name) => placesOf(name, wished.slice(last + 1)).length > 0);
}

/** The words of the prompt that the capsule says it is not for. */
export function ruledOutIn({ words }: Reading, { notFor }: Profile): Word[] {
  return notFor.flatMap((phrase) => placesOf(phrase, words)).flat();
}
