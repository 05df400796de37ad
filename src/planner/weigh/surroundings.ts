// The signs that are the same for every question: the words in and around a place.
import { NEW_LINE, SENTENCE_MARK, type Token } from './tokens.js';

/** Many candidates share one such list, whose weights are then added up once. */
export type Signs = readonly string[];
export type Side = '<' | '>';

const CLAUSE_MARK = /^[.,;!?¶(:-]$/;
const IN_A_LIST =
  /^(?:[,&/+"]|Name|Word|Small|CAPITALS|COMPOUND|JOINED|SLASHED|COINED|EMAIL|URL|PATH|DOCUMENT|DOTTED)$/;
const REACH = 20;

/** What lies to one side of a place, the nearest first. */
export function beyond<Item>(items: readonly Item[], at: number, side: Side): Item[] {
  return side === '<' ? items.slice(Math.max(0, at - REACH), at).reverse() : items.slice(at + 1, at + 1 + REACH);
}

export function upTo<Item>(items: readonly Item[], isEnd: (item: Item) => boolean): Item[] {
  const end = items.findIndex(isEnd);
  return items.slice(0, end < 0 ? undefined : end);
}

/** Of a candidate's first token and what precedes it, or of its last and what follows. */
export function edgeSigns(tokens: readonly Token[], at: number, side: Side): Signs {
  const outside = beyond(tokens, at, side);
  const { word, shape } = tokens[at] ?? {};
  const [one = '|', two = '|', three = '|'] = outside.map((token) => token.word);
  const [oneShape = '|', twoShape = '|'] = outside.map((token) => token.shape);
  const wordsUpTo = (mark: RegExp): string[] =>
    upTo(outside, (token) => mark.test(token.shape)).map((token) => token.word);
  const sentence = wordsUpTo(SENTENCE_MARK);
  // "Pages" is as near to the last item of "pages About, Menu and Jobs" as to the first.
  const head = outside.findIndex((token) => !IN_A_LIST.test(token.shape) && token.word !== 'and');
  const label = side === '<' && sentence.includes(':') ? sentence.slice(sentence.indexOf(':') + 1) : [];
  const signs = new Set([
    `1 ${one}`,
    `2 ${two}`,
    `12 ${one} ${two}`,
    `23 ${two} ${three}`,
    `123 ${one} ${two} ${three}`,
    `edge ${word}`,
    `edge+1 ${word} ${one}`,
    `shape ${shape}`,
    `shape+1 ${shape} ${one}`,
    `shapes ${shape} ${oneShape}`,
    `shapes ${shape} ${oneShape} ${twoShape}`,
    `1+shape ${one} ${twoShape}`,
    `head ${outside[head]?.word ?? '|'}`,
    `head ${outside[head]?.word ?? '|'} ${outside[head + 1]?.word ?? '|'}`,
    `content ${outside.find((token) => /^word/i.test(token.shape))?.word ?? '|'}`,
    ...sentence.slice(0, 4).map((each) => `near ${each}`),
    ...wordsUpTo(CLAUSE_MARK).map((each) => `clause ${each}`),
    ...sentence.map((each) => `sentence ${each}`),
    ...label.slice(0, 3).map((each) => `label ${each}`),
  ]);
  return [...signs].map((sign) => side + sign);
}

export function outlineSigns(tokens: readonly Token[], first: number, last: number): Signs {
  const shapes = tokens.slice(first, last + 1).map(({ shape }) => shape);
  const runs = shapes.filter((shape, at) => shape !== shapes[at - 1]);
  const outline = runs.length > 4 ? 'mixed' : runs.join(' ');
  const [before, after] = [tokens[first - 1], tokens[last + 1]];
  return [
    'any',
    `length ${Math.min(shapes.length, 10)}`,
    `outline ${outline}`,
    `between ${before?.word ?? '|'} ${after?.shape ?? '|'}`,
    `outline between ${before?.isMark ?? true} ${outline} ${after?.isMark ?? true}`,
    ...lastLineSigns(tokens.slice(first, last + 1)),
  ];
}

/** Below pasted matter, the writer may go on: "Thanks!" */
function lastLineSigns(tokens: readonly Token[]): Signs {
  const at = tokens.findLastIndex(({ shape }) => shape === NEW_LINE);
  if (at < 0) return [];
  const [gap, opening] = tokens.slice(at);
  const above = tokens[tokens.slice(0, at).findLastIndex(({ shape }) => shape === NEW_LINE) + 1];
  return [
    `last line opens ${opening?.word}`,
    `last line ${opening?.shape} below ${above?.shape}, apart ${gap?.text !== '\n'}`,
    `last line is prose ${opening?.isMark === false}, above is prose ${above?.isMark === false}`,
    ...new Set(tokens.slice(at + 1).map(({ word }) => `last line has ${word}`)),
  ];
}

/** For an option that the prompt may imply without naming it. */
export function promptSigns(tokens: readonly Token[]): Signs {
  return ['any', ...wordSigns(tokens.map(({ word }) => word))];
}

/** Each word, and each two in a row. */
export function wordSigns(words: readonly string[]): Signs {
  return [...new Set(words.flatMap((word, at) => [`says ${word}`, `says ${words[at - 1] ?? '|'} ${word}`]))];
}
