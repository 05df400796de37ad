import type { Question } from '../../domain/capsule/schema.js';
import { readAnswer } from '../../domain/intake/read-answer.js';
import type { Json } from '../../domain/json.js';
import { OPPOSITES } from '../language/paraphrases.js';
import { namesOf, withParaphrases } from './cues.js';
import type { PromptText, Span } from './prompt-text.js';

const SETTING =
  /^["']?\s?(?:[=:?-]|(?:is|should be|must be)(?: set to)?|set to)?\s?["']?(yes|no|true|false|on|off|0|1)\b["']?\s*(?:[.,;)!]|$)/i;
/** With one of these in its clause, a mention is no plain yes. */
const DOUBT =
  /\b(?:no|not|never|none|false|off|avoid\w*|prevent\w*|stop\w*|against|forbid\w*|refus\w*|maybe|perhaps|whether|if|unless|later|unsure|unnecessary|nope)\b|n['’]t\b|^.{0,80} \?\s*\S/i;

/** A yes-or-no question is answered by setting it, by ruling its subject out, or by plainly asking for that. */
export function* namedSwitches(prompt: PromptText, questions: readonly Question[]): Generator<[Question, Json]> {
  for (const question of questions.filter(({ type }) => type === 'boolean')) {
    const verdictsOf = (phrase = ''): (Json | undefined)[] =>
      prompt.find(phrase).map((span) => verdictAt(prompt, span));
    const [verdict, ...others] = new Set([
      ...phrasesFor(question).flatMap((phrase) => verdictsOf(phrase)),
      ...verdictsOf(OPPOSITES.get(namesOf(question.id).join(' '))).map((each) => (each === undefined ? each : !each)),
    ]);
    if (verdict !== undefined && others.length === 0) yield [question, verdict];
  }
}

/** `auto_renew` is also "renew automatically" and "renew it automatically". */
export function phrasesFor({ id, title = '', extract }: Question): string[] {
  const [forward, backward] = [namesOf(id), namesOf(id).toReversed()];
  return withParaphrases([
    ...(extract?.cues ?? []),
    forward.join(' '),
    backward.join(' '),
    backward.join(' it '),
    title,
  ]);
}

function verdictAt(prompt: PromptText, span: Span): Json | undefined {
  const [before, after] = [prompt.before(span), prompt.after(span)];
  const setting = SETTING.exec(after)?.[1];
  if (setting) return readAnswer({ id: 'switch', type: 'boolean', required: true }, setting).value;
  if (prompt.isNegated(span)) return false;
  const clause = `${before.split(/[.,;!(]/).at(-1)} ${after.split(/[.,;!)]|\b(?:and|but)\b/)[0]}`;
  return DOUBT.test(clause) || /^\s?[=:]/.test(after) ? undefined : true;
}
