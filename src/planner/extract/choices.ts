import type { Question } from '../../domain/capsule/schema.js';
import { optionsOf } from '../../domain/intake/read-answer.js';
import type { Json } from '../../domain/json.js';
import { isEnglish } from '../language/english.js';
import { isMeaningful } from '../language/terms.js';
import { cuesOf, withParaphrases } from './cues.js';
import type { PromptText, Span } from './prompt-text.js';

type Named = Span & { question: Question; value: Json };

const MOST_OPTIONS = 300;

/** Options that the prompt names, and does not rule out. */
export function* namedOptions(prompt: PromptText, questions: readonly Question[]): Generator<[Question, Json]> {
  const named = questions.flatMap((question) => optionsIn(prompt, question, questions)).slice(0, MOST_OPTIONS);
  // "local docker" names local_docker, and not local as well.
  const isInside = (one: Span, other: Span): boolean => other.start <= one.start && one.end <= other.end;
  const longest = named.filter((one) => !named.some((other) => isInside(one, other) && !isInside(other, one)));
  for (const question of questions) {
    const isShared = (one: Named): boolean =>
      longest.some((other) => other.question !== question && isInside(one, other));
    const own = longest.filter(
      (one) => one.question === question && (!isShared(one) || isCued(prompt, one, question, questions)),
    );
    const values = [...new Set(own.sort((left, right) => left.start - right.start).map(({ value }) => value))];
    if (values.length === 0 || (question.type === 'select' && values.length > 1)) continue;
    for (const span of own) prompt.use(span);
    yield [question, question.type === 'select' ? (values[0] ?? null) : values];
  }
}

export function optionsIn(prompt: PromptText, question: Question, questions: readonly Question[]): Named[] {
  const options = Array.isArray(question.options)
    ? optionsOf({ options: question.options.slice(0, MOST_OPTIONS) })
    : [];
  return options.flatMap(({ value, label }) =>
    withParaphrases([String(value), label]).flatMap((name) =>
      prompt
        .find(name, 'exact')
        .filter((span) => !prompt.isNegated(span) && !isOnlyMentioned(prompt, span, question))
        // An option such as "no", "it" or "a" is mostly just a word.
        .filter(
          (span) =>
            (name.length > 1 &&
              isMeaningful(name.toLowerCase()) &&
              (name.length > 2 || !isEnglish(name.toLowerCase()))) ||
            isCapitals(prompt, span) ||
            (prompt.text.startsWith(name, span.start) &&
              /^\p{Lu}/u.test(name) &&
              isCued(prompt, span, question, questions)) ||
            (name.length > 1 && (isCued(prompt, span, question, questions) || / in $/.test(prompt.before(span)))),
        )
        .map((span) => ({ ...span, question, value })),
    ),
  );
}

/** "A blog about Docker", "a site managed by Ana" and "a local bakery" choose no hosting, and "write him a mail" no access. */
function isOnlyMentioned(prompt: PromptText, span: Span, { type }: Question): boolean {
  const [before, word, after] = [prompt.before(span), prompt.text.slice(span.start, span.end), prompt.after(span)];
  if (/(?<!\b(?:how|what) )\babout (?:the |an? |our )?$/i.test(before)) return true;
  if (!isEnglish(word.toLowerCase()) && !/mail$/i.test(word)) return false;
  const isVerb =
    /^ (?:an?|him|her|them)\b|^(?: is|:)? \S+@/i.test(after) ||
    /\b(?:i|we)(?:['’]ll| will) $/i.test(before) ||
    (/mail$/i.test(word) && /^ (?:me|us)\b/.test(after)) ||
    (!word.endsWith('s') && after.startsWith(' the ')) ||
    (/\bto $/i.test(before) && after.startsWith(' for ')) ||
    (word.endsWith('ed') && /^ by\b/i.test(after));
  const isOfTheWriter =
    /\b(?:i['’]?m|i am|just) $/i.test(before) && /^(?:,| (?:what|how|if|whether|about)\b)/i.test(after);
  return isVerb || isOfTheWriter || (type === 'select' && word === word.toLowerCase() && prompt.modifiesAnother(span));
}

function isCapitals({ text }: PromptText, { start, end }: Span): boolean {
  return /^\p{Lu}[\p{L}\p{N}]*$/u.test(text.slice(start, end)) && /[\p{L}\p{N},] $/u.test(text.slice(0, start));
}

function isCued(prompt: PromptText, { start, end }: Span, question: Question, questions: readonly Question[]): boolean {
  const rivals = questions.filter(({ options }) => options);
  return cuesOf(question, rivals).some((cue) =>
    prompt
      .find(cue)
      .some((span) =>
        /^[\s:=]*(is\s+)?$/.test(
          span.end <= start ? prompt.text.slice(span.end, start) : prompt.text.slice(end, span.start),
        ),
      ),
  );
}
