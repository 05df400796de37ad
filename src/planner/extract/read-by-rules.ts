import type { Capsule, Question } from '../../domain/capsule/schema.js';
import { allQuestions } from '../../domain/capsule/structure.js';
import { ExpressionError } from '../../domain/expressions/meter.js';
import type { JsonObject } from '../../domain/json.js';
import { keptFor } from '../kept-for.js';
import { termOf, wordsOf } from '../language/terms.js';
import { PATH, without as blanked, withoutValues } from '../language/values.js';
import { namesOf } from './cues.js';
import { extractAnswers, MOST_QUESTIONS, spokenOf, vocabularyOf } from './extract-answers.js';
import { PromptText } from './prompt-text.js';

/** What a prompt says about a capsule. */
export interface Stated {
  /** Null for an optional question that it rules out. */
  answers: JsonObject;
  /** Optional modules that it rules out. */
  without: string[];
}

/** Those that its examples and lists use as words, and not as values. */
const usualWordsOf = keptFor(({ examples, keywords, not_for = [] }: Capsule): ReadonlySet<string> => {
  const text = blanked(withoutValues([...examples, ...keywords, ...not_for].join('\n')), [PATH]);
  return new Set(wordsOf(text.toLowerCase()));
});

export function readByRules(text: string, capsule: Capsule): Stated {
  const prompt = new PromptText(text);
  const questions = questionsOf(capsule);
  // "No site analytics" rules out analytics, and not everything that has "site" in its name.
  const general = new Set(namesOf(capsule.title).map(termOf));
  const ruledOut = <Part extends { id: string; title?: string }>(parts: readonly Part[]): Part[] => {
    const names = parts.map(({ id, title }) =>
      namesOf(id, title)
        .slice(0, 10)
        .filter((word) => !general.has(termOf(word))),
    );
    const terms = names.map((each) => new Set(each.map(termOf)));
    const isOwn = (word: string): boolean => terms.filter((each) => each.has(termOf(word))).length === 1;
    return parts.filter((_, at) =>
      names[at]?.some((word) => prompt.find(word).some((span) => prompt.isNegated(span)) && isOwn(word)),
    );
  };

  const without = ruledOut(capsule.modules).flatMap(({ id, optional }) => (optional ? [id] : []));
  const skipped = ruledOut(questions).filter(({ required, type }) => !required && type !== 'boolean');
  try {
    return {
      answers: {
        ...Object.fromEntries(skipped.map(({ id }) => [id, null])),
        ...extractAnswers(text, questions, aboutOf(capsule), usualWordsOf(capsule)),
      },
      without,
    };
  } catch (error) {
    // Patterns too costly to run find nothing, and the questions are asked.
    if (error instanceof ExpressionError) return { answers: {}, without };
    throw error;
  }
}

/** The ids of the questions that nothing remembered may answer, because the prompt has its own word on them. */
export function notToRecall(text: string, capsule: Capsule): string[] {
  const questions = allQuestions(capsule);
  try {
    return spokenOf(text, questions, aboutOf(capsule));
  } catch (error) {
    if (error instanceof ExpressionError) return questions.flatMap(({ id, remember }) => (remember ? [id] : []));
    throw error;
  }
}

export function questionsOf(capsule: Capsule): Question[] {
  return allQuestions(capsule).slice(0, MOST_QUESTIONS);
}

export function promptFor(text: string, capsule: Capsule): PromptText {
  return new PromptText(text, vocabularyOf(aboutOf(capsule), questionsOf(capsule)), usualWordsOf(capsule));
}

function aboutOf({ title, keywords, modules }: Capsule): string {
  return [title, ...keywords, ...modules.map((module) => module.title)].join(' ');
}
