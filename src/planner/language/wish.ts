import { ACTION_WORDS, isMeaningful, plainWordsOf } from './terms.js';

const OPENERS = [
  'hi|hey|hello|ok|okay|so|now|also|please|pls|plz|kindly|just|help (?:me|us)(?: to)?',
  '(?:can|could|would|will) (?:you|u|someone|somebody)',
  '(?:can|could) (?:i|we) (?:get|have)',
  "(?:(?:i|we)(?:['’]?d| would)? )?(?:need|want|(?<=d )(?:like|love))(?: (?:you )?to)?",
  "let['’]?s",
];
const COURTESY = new RegExp(String.raw`^(?:\W{0,3}(?:${OPENERS.join('|')})[,!.]?\s+){1,6}`, 'i');
const CLOSING = /,? (?:please|pls|plz|thanks|thx)\W{0,3}$/i;
const WISHING = /\b(?:needs?|wants?|like|love|please|pls|(?:can|could|would) (?:you|u|someone|we|i)|let['’]?s)\b/i;
/** What follows one of these says more about the thing, and is not the thing. */
const QUALIFYING = new Set(
  'for about on to with without in into from at by that which where who called named titled so because using and'.split(
    ' ',
  ),
);

/** "Hey, could you draw it please" is "draw it". */
export function withoutCourtesy(prompt: string): string {
  return prompt.trim().replace(COURTESY, '').replace(CLOSING, '');
}

/**
 * The words that name what is asked for: "build" and "website" in "We have a new lab. Build a website for its research".
 * They are those of the first clause that wishes or orders, or else of the first that says anything.
 */
export function wishIn(text: string): string[] {
  const clauses = text.split(/[,;:.!?]\s|\n/, 20).map((clause) => {
    const wished = WISHING.exec(clause.replace(CLOSING, ''));
    const words = plainWordsOf(clause.slice(wished ? wished.index + wished[0].length : 0));
    const start = words.findIndex(isMeaningful);
    const end = words.findIndex((word, at) => at > start && QUALIFYING.has(word) && words[at - 1] !== 'the');
    const head = words.slice(0, end < 0 ? undefined : end).filter(isMeaningful);
    return { head, isWish: wished !== null || ACTION_WORDS.has(head[0] ?? '') };
  });
  const said = clauses.filter(({ head }) => head.length > 0);
  return (said.find(({ isWish }) => isWish) ?? said[0])?.head ?? [];
}
