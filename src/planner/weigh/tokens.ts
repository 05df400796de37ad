import { mentions, type Mention, type PromptText, type Span } from '../extract/prompt-text.js';
import { isEnglish } from '../language/english.js';
import { exactTermOf, isCommon, isMeaningful, termOf } from '../language/terms.js';
import { ADDRESS, DATE, DOCUMENT, EMAIL, without } from '../language/values.js';

/** A word, a mark, or a value such as a date. */
export interface Token extends Span {
  text: string;
  term: string;
  /** What it looks like. A mark is its own shape. */
  shape: string;
  /** Its stem if it is English or the capsule's, and otherwise its shape: no weight knows a name. */
  word: string;
  isMark: boolean;
}

export const [NEW_LINE, QUOTE] = ['¶', '"'];
export const SENTENCE_MARK = /^[.;!?¶]$/;

const PATH = /(?<=^|[\s"'`“‘(=])[~.]{0,2}\/[^\s"'`”’,;]{0,500}[^\s"'`”’,;.:?!)]/g;
/** Each is one token, whatever marks it holds. */
const VALUES = Object.entries({ URL: ADDRESS, EMAIL, PATH, DOCUMENT, DATE });
/** No space, so that a line of one value is not taken for an empty one. */
const BLANK = '\0';
const PIECE =
  /(?:\*\.|[$€£])?[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}]|[-_./]+(?=[\p{L}\p{N}])|[,:]+(?=\d)|['’](?!s\b)(?=\p{L}))*%?|(?<=\w)['’]s\b|\n(?:\s*\n)?|\S/gu;
/** The first that fits holds. */
const FORMS = Object.entries({
  SLASHED: /\//,
  DOTTED: /\.\p{L}{2,8}$/u,
  YEAR: /^20\d\d$/,
  NUMBER: /^[$€£]?\d[\d.,:]*[%k]?$/,
  TICKET: /^\p{Lu}+-\d+$/u,
  CAPITALS: /^\p{Lu}{2,}s?$/u,
  CODE: /^\p{Lu}.*[\d_]/u,
  Name: /^\p{Lu}/u,
  JOINED: /[-_.\d]/,
});

export function tokensOf(prompt: PromptText): Token[] {
  const tokens: Token[] = [];
  const add = ({ start, end, value: text }: Mention, look: Pick<Token, 'shape' | 'word' | 'isMark'>): void => {
    tokens.push({ start, end, text, term: termOf(text.toLowerCase()), ...look });
  };
  let rest = prompt.text;
  for (const [shape, pattern] of VALUES) {
    for (const value of mentions(rest, pattern)) add(value, { shape, word: shape, isMark: false });
    rest = without(rest, [pattern], BLANK);
  }
  const pieces = mentions(rest, PIECE).filter(({ value }) => value !== BLANK);
  for (const piece of pieces) add(piece, lookOf(piece.value, prompt));
  return tokens.sort((left, right) => left.start - right.start);
}

/** Such as "the" and "for". */
export function isSmall({ shape }: Token): boolean {
  return shape === 'small' || shape === 'Small';
}

/** Of the tokens that a span touches. */
export function indexesOf(span: Span, tokens: readonly Token[]): number[] {
  return tokens.flatMap(({ start, end }, at) => (start < span.end && span.start < end ? at : []));
}

function lookOf(text: string, prompt: PromptText): Pick<Token, 'shape' | 'word' | 'isMark'> {
  const lower = (/^\p{Ll}+$/u.test(text) ? prompt.corrected(text) : text.toLowerCase()).replace('’', "'");
  if (!/^[^']*[\p{L}\p{N}]/u.test(lower)) {
    const mark = /^["'`“”„‘«»]$/.test(lower) ? QUOTE : lower.replace(/\s+/, NEW_LINE).replace(/[–—]/, '-');
    return { shape: mark, word: mark, isMark: true };
  }
  const [form] = FORMS.find(([, pattern]) => pattern.test(text)) ?? [];
  const isWord = /^[\p{L}'-]+$/u.test(lower) && (isEnglish(lower) || prompt.isKnown(lower) || lower.includes("'"));
  if (!isWord) {
    const isCompound = form === 'JOINED' && lower.split('-').every((part) => isEnglish(part) || /^\d+$/.test(part));
    const shape = isCompound ? 'COMPOUND' : (form ?? 'COINED');
    const word =
      form === 'DOTTED' ? lower.slice(lower.lastIndexOf('.')) : isCompound && isPhrasal(lower) ? 'PHRASAL' : shape;
    return { shape, word, isMark: false };
  }
  if (!isMeaningful(lower)) return { shape: form ? 'Small' : 'small', word: lower, isMark: false };
  const ending = /(?:ed|ing|ly)$/.exec(lower)?.[0] ?? '';
  return { shape: form ? 'Word' : `word${ending}`, word: exactTermOf(lower), isMark: false };
}

/** Such as "on-call" and "hard-coded", and unlike "billing-gateway". */
function isPhrasal(compound: string): boolean {
  return compound
    .split('-')
    .some((part) => /^\p{L}/u.test(part) && (isCommon(part) || /ed$|^(?:re|pre|non)$/.test(part)));
}
