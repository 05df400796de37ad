import type { Question } from '../../domain/capsule/schema.js';

/** What kind of text a question is after. */
export type Expected = 'person' | 'host' | 'identifier' | 'phrase' | 'name';

/** Each is tried on the question's id and wording, and the first that fits holds. */
const KINDS: [Expected, RegExp][] = [
  ['host', /^\S*(?:domain|host|fqdn)(?!ing)(?<!subdomain)/i],
  ['phrase', /^\S*(?:summary|description|reason|message|goal|purpose|subject|topic|audience|item|comment|text)\b/i],
  ['identifier', /^\S*(?:service|deployment|database|repo|cluster|bucket|namespace|queue|branch|server|app|table)/i],
  ['person', /(?:\b|_)(?:employee|person|user|colleague|hire|customer|contact|member|who)(?:\b|_)/i],
];

export function expectedBy({ id, prompt = '' }: Question): Expected {
  return KINDS.find(([, sign]) => sign.test(`${id} ${prompt}`))?.[0] ?? 'name';
}

export function isText({ type }: Question): boolean {
  return type === 'text' || type === 'long_text' || type === 'list';
}

/** Its author has said what the answer looks like. */
export function hasForm({ extract }: Question): boolean {
  return Boolean(extract?.pattern ?? extract?.name_after);
}

export function isFormless(question: Question): boolean {
  return isText(question) && !hasForm(question);
}

/** The cues after which a name is certain to stand. */
export const NAMING = /^(?:called|named|titled|under the name|name it)$/;

export function isTitle(question: Question): boolean {
  return expectedBy(question) === 'name' && (question.extract?.cues ?? []).some((cue) => NAMING.test(cue));
}
