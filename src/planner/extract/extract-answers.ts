import type { Question } from '../../domain/capsule/schema.js';
import { metered } from '../../domain/expressions/meter.js';
import { firstMatch } from '../../domain/expressions/pattern.js';
import { optionsOf } from '../../domain/intake/read-answer.js';
import type { Json, JsonObject } from '../../domain/json.js';
import { isMeaningful, termOf, wordsOf } from '../language/terms.js';
import { ADDRESS, EMAIL, without } from '../language/values.js';
import { namedOptions } from './choices.js';
import { isAnothers, isWritersOwn } from './cues.js';
import { isUnclear, runsOn, withoutAside } from './phrase-endings.js';
import { expectedBy } from './expected.js';
import { labelledFields } from './fields.js';
import { cuedNames } from './names.js';
import { cuedPhrases } from './phrases.js';
import { PromptText, type Mention } from './prompt-text.js';
import { subjectsIn } from './subjects.js';
import { namedSwitches } from './switches.js';
import { typedValues } from './typed-values.js';

type Finder = (prompt: PromptText, open: readonly Question[], all: readonly Question[]) => Iterable<[Question, Json]>;

/** The surest first: each takes its part of the prompt away from those after it. */
const FINDERS: Finder[] = [byForm, labelledFields, cuedPhrases, typedValues, cuedNames, namedOptions, namedSwitches];
export const MOST_QUESTIONS = 100;
/** It says where the answer will be. */
const DEFERRED =
  /^(?:(?:i|we)(?:['’]ll| will) (?:paste|send|attach|add|share)\b.{0,40}|to follow|see (?:below|attached)|attached|below|tb[acd])\W*$/i;

/** The answers that the prompt states, found by what each question says of itself. Where in doubt, it finds none. `about` is what the capsule says of itself. */
export function extractAnswers(
  text: string,
  questions: readonly Question[],
  about = '',
  usual?: ReadonlySet<string>,
): JsonObject {
  const prompt = new PromptText(text, vocabularyOf(about, questions), usual);
  const all = questions.filter(({ type }) => type !== 'secret').slice(0, MOST_QUESTIONS);
  const answers: JsonObject = Object.fromEntries(
    all.flatMap(({ id, extract: { whole, after } = {} }) => {
      const typed = whole ? text : after && restAfter(after, text);
      return typed ? [[id, typed]] : [];
    }),
  );
  for (const find of FINDERS) {
    const open = all.filter(({ id }) => !Object.hasOwn(answers, id));
    for (const [{ id }, value] of metered(() => [...find(prompt, open, all)])) answers[id] = value;
  }
  return answers;
}

/** The ids of the remembered questions for which the prompt has a value of its own, even several or one that it rules out. */
export function spokenOf(text: string, questions: readonly Question[], about: string): string[] {
  const remembered = questions.slice(0, MOST_QUESTIONS).filter(({ remember, extract }) => remember && extract);
  if (remembered.length === 0) return [];
  const prompt = new PromptText(text, vocabularyOf(about, questions));
  return metered(() => remembered.filter((question) => candidatesFor(question, prompt).length > 0).map(({ id }) => id));
}

/** As it was typed, however long: the finders see only a prompt's opening. */
export function restAfter(opening: string, text: string): string | undefined {
  const found = metered(() => firstMatch(`^(${opening})`, text));
  return found && text.slice(found.length).trim();
}

export function vocabularyOf(about: string, questions: readonly Question[]): Set<string> {
  const labels = questions.slice(0, MOST_QUESTIONS).flatMap(({ id, title = '', options, extract }) => {
    const choices = Array.isArray(options)
      ? optionsOf({ options }).flatMap(({ value, label }) => [String(value), label])
      : [];
    return [id, title, ...(extract?.cues ?? []), ...(extract?.name_after ?? []), ...choices];
  });
  return new Set(wordsOf([about, ...labels].join(' ').toLowerCase()).map(termOf));
}

function* byForm(
  prompt: PromptText,
  questions: readonly Question[],
  all: readonly Question[],
): Generator<[Question, Json]> {
  for (const question of questions) {
    const isTaken = (match: Mention): boolean =>
      isWritersOwn(prompt, match) ||
      DEFERRED.test(match.value) ||
      isRoute(prompt, match) ||
      runsOn(prompt, match) ||
      isAnothers(prompt, match, question, all);
    const isPhrase = expectedBy(question) === 'phrase';
    const found = candidatesFor(question, prompt)
      .map((match) => (isPhrase && question.type === 'text' ? withoutAside(prompt, match) : match))
      .filter((match) => !prompt.isRuledOut(match) && !isTaken(match) && !(isPhrase && isUnclear(prompt, match)));
    const values = [...new Set(found.map(({ value }) => value))];
    if (values.length === 0 || (question.type !== 'list' && values.length > 1)) continue;
    for (const match of found) prompt.use(match);
    yield [question, question.type === 'list' ? values : (values[0] ?? null)];
  }
}

/** It is no path on a disk. */
export function isRoute(prompt: PromptText, path: Mention): boolean {
  return /\b(?:GET|POST|PUT|PATCH|DELETE) $/.test(prompt.before(path));
}

/** What its pattern finds, or failing that the bare names. */
function candidatesFor(question: Question, prompt: PromptText): Mention[] {
  const matches = matchesOf(question, prompt);
  return matches.length > 0 ? matches : subjectsIn(prompt, question);
}

function matchesOf({ type, extract: { pattern } = {} }: Question, prompt: PromptText): Mention[] {
  if (!pattern) return [];
  const found: Mention[] = [];
  // A host's pattern must not find the host in somebody's address.
  const wantsAddresses = type === 'email' || type === 'url' || /@|:\/\//.test(pattern);
  let rest = wantsAddresses ? prompt.text : without(prompt.text, [ADDRESS, EMAIL]);
  for (let tries = 0; tries < 20; tries++) {
    // A path's possessive is no part of it.
    const value = firstMatch(pattern, rest)?.replace(/^(\S*\/\S+)['’]s$/, '$1');
    // What has been found is blanked out, and a pattern for any text would find the blanks.
    if (!value?.trim()) break;
    const start = rest.indexOf(value);
    const match = { start, end: start + value.length, value };
    rest = rest.slice(0, start) + ' '.repeat(value.length) + rest.slice(match.end);
    const isPartOfMore = /^[-_.+]?[\p{L}\p{N}]/u.test(prompt.after(match, 2));
    const isTyped = prompt.text.startsWith(value, start) && (tries === 0 || isMeaningful(value));
    if (isTyped && prompt.isFree(match) && !isPartOfMore) found.push(quotationAround(prompt, match) ?? match);
  }
  return found;
}

/** Quotation marks are no part of a value, and a quoted file or folder may have spaces in its name. */
function quotationAround(prompt: PromptText, { start, end, value }: Mention): Mention | undefined {
  const isFile = /[/.]\w/.test(value) && !/\s|@|:\/\//.test(value);
  return prompt.quotations.find(
    (quotation) =>
      (quotation.start === start && quotation.end === end) ||
      (isFile && (quotation.start + 1 === start || quotation.end - 1 === end)),
  );
}
