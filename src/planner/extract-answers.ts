import type { Question } from '../domain/capsule/schema.js';
import { firstMatch } from '../domain/expressions/pattern.js';
import { optionsOf } from '../domain/intake/read-answer.js';
import type { Json, JsonObject } from '../domain/json.js';
import { ADDRESS, EMAIL, QUOTED, without, wordsOf } from './words.js';

interface Mention {
  value: string;
  start: number;
  end: number;
}

const LINKING = String.raw`(?:\s*[:=]|\s+(?:is|are|of|to be)\b)?\s*`;
const NEGATED = /\b(no|not|without|except|never|instead of|rather than)\b[^.,;]{0,20}$|n't\b[^.,;]{0,20}$/i;
/** Capitalised words and numbers, with the small words that titles have between them. */
const NAME = /^[\p{Lu}\p{N}][\p{L}\p{N}'’-]*(?: (?:(?:of|the|de|&) ){0,2}[\p{Lu}\p{N}][\p{L}\p{N}'’-]*)*/u;
const BETWEEN_ITEMS = /^(?:\s*,\s*(?:and\s+)?|\s+and\s+)/;

/** The answers that the prompt states, found by what each question says of itself. Where in doubt, it finds none. */
export function extractAnswers(prompt: string, questions: readonly Question[]): JsonObject {
  const reader = new PromptReader(prompt, questions);
  const answers: JsonObject = {};
  const open = questions.filter(({ type }) => type !== 'secret');
  for (const find of [reader.byHint, reader.byType, reader.byOnlyQuotation]) {
    for (const question of open.filter(({ id }) => !Object.hasOwn(answers, id))) {
      const value = find(question);
      if (value !== undefined) answers[question.id] = value;
    }
  }
  return answers;
}

class PromptReader {
  private readonly quotations: Mention[];
  private readonly taken = new Set<Mention>();
  /** The prompt without what is quoted, and without what an answer has used. */
  private plain: string;

  constructor(
    private readonly prompt: string,
    private readonly questions: readonly Question[],
  ) {
    this.quotations = mentions(prompt, QUOTED);
    this.plain = without(prompt, QUOTED, ADDRESS, EMAIL);
  }

  readonly byHint = ({ extract, type }: Question): Json | undefined => {
    if (extract?.pattern) return firstMatch(extract.pattern, this.prompt) || undefined;
    if (type === 'email' || type === 'url' || type === 'select' || type === 'multi_select') return undefined;
    for (const cue of extract?.cues ?? []) {
      for (const { start, end } of mentions(this.plain, wholeWord(cue))) {
        if (NEGATED.test(this.plain.slice(Math.max(0, start - 40), start))) continue;
        const from = end + (new RegExp(`^${LINKING}`, 'i').exec(this.prompt.slice(end, end + 40))?.[0].length ?? 0);
        const items = this.namesFrom(from, type === 'list' ? 100 : 1);
        if (items.length > 0) return type === 'list' ? items : items[0];
      }
    }
    return undefined;
  };

  readonly byType = (question: Question): Json | undefined => {
    if (question.type === 'email') return this.addressFor(question, EMAIL);
    if (question.type === 'url') return this.addressFor(question, ADDRESS);
    if (!Array.isArray(question.options)) return undefined;
    const isOthers = (value: string): boolean =>
      this.questions.some(
        (other) =>
          other !== question && Array.isArray(other.options) && optionNames(other).some(({ name }) => name === value),
      );
    const named = optionNames(question).filter(({ name }) => {
      // Short options, such as "no" and "it", are mostly just words.
      if (name.length < 4 || isOthers(name)) return false;
      return mentions(this.plain, wholeWord(name)).some(
        ({ start }) => !NEGATED.test(this.plain.slice(Math.max(0, start - 40), start)),
      );
    });
    // "local docker" names local_docker, and not local as well.
    const longest = named.filter(
      ({ name }) => !named.some((other) => other.name !== name && other.name.includes(name)),
    );
    const values = [...new Set(longest.map(({ value }) => value))];
    if (question.type === 'multi_select') return values.length > 0 ? values : undefined;
    return values.length === 1 ? values[0] : undefined;
  };

  readonly byOnlyQuotation = (question: Question): Json | undefined => {
    const [only, ...others] = this.quotations.filter((quotation) => !this.taken.has(quotation));
    const rivals = this.questions.filter(({ extract }) => extract?.quoted);
    return question.extract?.quoted && rivals.length === 1 && others.length === 0 ? only?.value : undefined;
  };

  /** One address for one question needs no cue. Otherwise a word of the question must stand just before it. */
  private addressFor(question: Question, pattern: RegExp): string | undefined {
    const found = mentions(this.prompt, pattern);
    const rivals = this.questions.filter(({ type }) => type === question.type);
    if (found.length === 1 && rivals.length === 1) return found[0]?.value;
    const cuesOf = ({ id, extract }: Question): string[] =>
      extract?.cues ?? wordsOf(id).filter((word) => !/^(e?mail|url|address)$/.test(word));
    const cued = found.filter(({ start }, index) => {
      const before = this.plain.slice(Math.max(found[index - 1]?.end ?? 0, start - 30), start);
      const askers = rivals.filter((rival) => cuesOf(rival).some((cue) => wholeWord(cue).test(before)));
      return askers.length === 1 && askers[0] === question;
    });
    return cued.length === 1 ? cued[0]?.value : undefined;
  }

  /** Quotations or names, one after another as in a list. */
  private namesFrom(start: number, most: number): string[] {
    const items: string[] = [];
    for (let at = start; items.length < most;) {
      const quotation = this.quotations.find((each) => each.start === at);
      const name = quotation?.value ?? NAME.exec(this.plain.slice(at, at + 200))?.[0];
      if (name === undefined) break;
      const end = quotation?.end ?? at + name.length;
      if (quotation) this.taken.add(quotation);
      this.plain = this.plain.slice(0, at) + ' '.repeat(end - at) + this.plain.slice(end);
      items.push(name);
      const gap = BETWEEN_ITEMS.exec(this.prompt.slice(end, end + 20))?.[0];
      if (!gap) break;
      at = end + gap.length;
    }
    return items;
  }
}

function optionNames(question: Question): { name: string; value: Json }[] {
  const options = optionsOf({ ...question, options: Array.isArray(question.options) ? question.options : [] });
  return options.flatMap(({ value, label }) =>
    [String(value), label].map((name) => ({ name: wordsOf(name).join(' ').toLowerCase(), value })),
  );
}

function wholeWord(phrase: string): RegExp {
  return new RegExp(String.raw`(?<![\p{L}\p{N}])${wordsOf(phrase).join('[ _-]') || '$^'}(?![\p{L}\p{N}])`, 'giu');
}

function mentions(text: string, pattern: RegExp): Mention[] {
  return [...text.matchAll(pattern)].map((match) => ({
    value: match.slice(1).find(Boolean) ?? match[0],
    start: match.index,
    end: match.index + match[0].length,
  }));
}
