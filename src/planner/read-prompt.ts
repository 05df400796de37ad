import { INLINE, type Capsule } from '../domain/capsule/schema.js';
import { readByRules, type Stated } from './extract/read-by-rules.js';
import { weighAnswers } from './weigh/weigh-answers.js';

/** Rules propose the answers, and weights decide. Where in doubt there is none, and the question is asked. */
export function readPrompt(text: string, capsule: Capsule): Stated {
  const { answers, without } = readByRules(text, capsule);
  // Anybody may send a definition with questions enough to take seconds. A follow-up has its answers from the session.
  const isWeighed = capsule.id !== INLINE && !capsule.follows;
  return { answers: isWeighed ? weighAnswers(text, capsule, answers) : answers, without };
}
