import { isObject, parseJson, type Json } from '../domain/json.js';

const END_OF_REASONING = /<\/(?:think|thinking|reasoning)>/g;
const MOST_STARTS = 20;

/**
 * The JSON object in a model's reply, which may stand bare, in a code fence, among prose or after reasoning. Nothing
 * inside the object is touched, so a fence or a tag in one of its strings arrives as it is.
 */
export function readJson(reply: string): Json | undefined {
  const afterReasoning = [...reply.matchAll(END_OF_REASONING)].map(({ index, 0: tag }) => index + tag.length);
  const end = reply.lastIndexOf('}') + 1;
  for (const from of [0, ...afterReasoning].slice(0, MOST_STARTS)) {
    // Only an object that runs to the reply's last brace is the answer; an earlier one is a draft in the reasoning.
    const value = parseJson(reply.slice(reply.indexOf('{', from), end));
    if (isObject(value)) return value;
  }
  return undefined;
}
