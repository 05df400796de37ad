import type { Question } from '../../domain/capsule/schema.js';
import { textOf } from '../../domain/json.js';
import { expectedBy, isText } from '../extract/expected.js';
import { exactTermOf, wordsOf } from '../language/terms.js';
import type { Candidate } from './candidates.js';

const ASKING = /\b(?:who|where|why|how (?:many|much|long)|(?:from|to|until|by) (?:when|where|which|what))/;

/** Only the ids of built-in capsules have weights under it. Every other scope holds for any capsule. */
export function ownScopeOf(capsuleId: string, { id }: Question): string {
  return `#${capsuleId}.${id}`;
}

/** The sets of weights that apply to a question's candidates, from the most general on. */
export function scopesFor(capsuleId: string, question: Question): (candidate: Candidate) => readonly string[] {
  const { id, type, prompt = '', options, required } = question;
  const own = ownScopeOf(capsuleId, question);
  const family = isText(question) ? 'text' : type;
  const words = wordsOf(id.toLowerCase()).map(exactTermOf);
  const traits = new Set([words[0], words.at(-1), ASKING.exec(prompt.toLowerCase())?.[0], !required && 'optional']);
  const general = [
    ...(isText(question) ? ['any text', `${type} ${expectedBy(question)}`] : ['any value', type]),
    ...[...traits].flatMap((trait) => (trait ? `${family} ~${trait}` : [])),
    own,
  ];
  return ({ value, place }) => {
    if (place && options === undefined && type !== 'boolean') return general;
    const option = `${own}=${textOf(value)}`;
    if (!place) return [`implied ${type}`, option];
    return type === 'boolean' ? [`boolean ${textOf(value)}`, option] : [...general, option];
  };
}
