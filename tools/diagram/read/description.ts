import type { Arrow, Kind } from '../graph.js';
import { arrowsIn, hasArrow } from './arrows.js';
import { relationsIn, stepsIn } from './sentences.js';

export type Described =
  { form: 'd2'; source: string } | { form: 'graph'; arrows: Arrow[]; kind: Kind; unread: string[] } | { form: 'none' };

const POLITE = String.raw`(?:(?:please|now|ok|can you|could you|i want|i need|give me),? )*`;
const PICTURE = String.raw`(?:(?:sequence|architecture|flow|system|simple|new) )*(?:diagram|flow ?chart|chart|graph)`;
/** The words that ask for a diagram, before those that describe it. */
const REQUEST = [
  /^(?=[^:\n]*\b(?:draw|diagram|chart|flowchart|sequence|architecture|flow|d2|render|sketch)\b)[\p{L}\d ,'’]{1,120}:(?![^\n]*\{[ ]*(?:\n|$))/iu,
  /^(?=[^\n]*\b(?:diagram|chart|flowchart|d2)\b)(?![^\n]*\b(?:of|where|showing)\b)[\p{L}\d ,'’]{1,120}[.?]?\n/iu,
  new RegExp(
    String.raw`^${POLITE}(?:(?:\w+ )?(?:me )?(?:an? |the )?${PICTURE}|draw|sketch|visuali[sz]e)(?: (?:of|for|where|showing|in which|with|that shows|this|how))*(?=\s)`,
    'i',
  ),
];
const AS_A_PICTURE = new RegExp(String.raw`,? (?:as|in) an? ${PICTURE}\W{0,3}$`, 'i');
const FENCED = /^[ \t]*```[ ]*(\w*)[ ]*\n([^]*?)```/m;

/** What only D2 has: a block, a keyword, an import, a comment, or a line with no arrowhead. */
const D2_SIGNS = [
  /\{[ \t]*$/m,
  /(?:^[ \t]*|[\w")\]*]\.|\{ *)(?:shape|direction|label|icon|link|near|tooltip|class|style(?:\.[\w-]+)?) *:/m,
  /^[ \t]*\.\.\.@|^[\w. -]*: *[@|]/m,
  /^[ \t]*# /m,
  /^[ \t]*[\w.]+ -- \w/m,
];
/** D2 among arrows. Among sentences, it is only a heading. */
const LABELLED_NODE = /^[ \t]*[\w.]+ *: +\S/m;

/** Reads a message as D2, as arrows, or as sentences. */
export function readDescription(message: string): Described {
  const text = message
    .replace(/\r\n?/g, '\n')
    .replace(/\u00a0/g, ' ')
    .trim();
  const { 0: block = '', 1: language, 2: code } = FENCED.exec(text) ?? [];
  const [opening = ''] = REQUEST.flatMap((form) => form.exec(text)?.[0] ?? []);
  const [closing = ''] = AS_A_PICTURE.exec(text) ?? [];
  const body = code?.trimEnd() ?? text.slice(opening.length, text.length - closing.length).trim();
  const request = code === undefined ? opening + closing : text.replace(block, '');
  if (/\bd2\b/i.test(`${language} ${request}`) || isD2(body)) return { form: 'd2', source: `${body}\n` };

  const arrows: Arrow[] = [];
  const unread: string[] = [];
  let usual: Kind | undefined;
  for (const line of body.split('\n').map(plainLine)) {
    for (const statement of hasArrow(line) ? [line] : line.split(/[.;!](?: |$)/).filter(Boolean)) {
      const related = hasArrow(line) ? undefined : relationsIn(statement);
      const found = hasArrow(line) ? arrowsIn(statement) : (related ?? stepsIn(statement));
      if (related) usual = 'architecture';
      if (found) arrows.push(...found);
      else unread.push(statement);
    }
  }
  if (arrows.length === 0) return { form: 'none' };
  usual ??= arrows.every(({ label }) => label) ? 'sequence' : 'flow';
  return { form: 'graph', arrows, kind: kindIn(request) ?? usual, unread };
}

function isD2(body: string): boolean {
  return D2_SIGNS.some((sign) => sign.test(body)) || (LABELLED_NODE.test(body) && hasArrow(body));
}

function plainLine(line: string): string {
  return line
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(?:[-*•]|\d{1,3}[.)]) /, '');
}

function kindIn(request: string): Kind | undefined {
  if (/\bsequence\b/i.test(request)) return 'sequence';
  if (/\bflow/i.test(request)) return 'flow';
  return /\barchitecture\b/i.test(request) ? 'architecture' : undefined;
}
