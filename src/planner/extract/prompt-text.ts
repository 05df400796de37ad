import { keptFor } from '../kept-for.js';
import { isEnglish } from '../language/english.js';
import { CREATE } from '../language/intent.js';
import { isMistyped } from '../language/slips.js';
import { exactTermOf, isCommon, termOf } from '../language/terms.js';
import { ADDRESS, DATE, EMAIL, openingOf, QUOTED, without } from '../language/values.js';
import { CONTAINERS, FILLERS, GENERIC_NOUNS } from '../language/vocabulary.js';

export interface Span {
  start: number;
  end: number;
}

export interface Mention extends Span {
  value: string;
}

/** A unit or a grade is a word of its own, even in "80GB" and "sev2". */
const WORD = /\p{N}+(?=\p{L}{1,3}(?![\p{L}\p{N}]))|\b(?:[Ss]ev|SEV|[Pp])(?=-?\d\b)|[\p{L}\p{N}]+/gu;
/** A phrase is found across one, as in "handed in her notice". */
const POSSESSIVE = /^(?:his|her|their)$/;
const NEGATED_BEFORE =
  /(?:\b(?:no|not|without|w\/o|except|never|skip|skipping|omit|minus|exclude|leave out|leave off|(?:drop|ditch)(?= the\b)|forget|nobody (?:needs|wants)|declined|waived?|instead of|rather than|nor|dont|disable|off the)|(?<!ca|could)n['’]t)\b(?:(?!\b(?:but|just|only|(?<!bother )with|(?<!need )for|it's|its)\b)[^.,;:!?()]){0,40}$/i;
const LEFT_OUT = [/\b(?:leave|keep) (?:\w+ ){0,2}$/i, /^(?: \w+)? (?:out|off|alone)\b/i] as const;
const NEGATED_AFTER =
  /^(?:\s+\w+){0,1}?(?: and (?:\w+ ){1,3}(?:are )?both)?\s*(?::\s*|\s)(?:(?:is|are|both)\s+)?(?:can be (?:omitted|skipped|dropped|left out)|unnecessary|no\b(?!\s+\p{L})|none\b|off\b|disabled\b|false\b|not (?:needed|required|necessary|wanted)|(?:isn|aren)['’]t (?:needed|required|necessary))/iu;

const exactTermsOf = keptFor((words: ReadonlySet<string>) => new Set([...words].map(exactTermOf)));

export function mentions(text: string, pattern: RegExp): Mention[] {
  return [...text.matchAll(pattern)].map((match) => ({
    value: match.slice(1).find(Boolean) ?? match[0],
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/** A prompt, and which parts of it answers have used. No part answers two questions. */
export class PromptText {
  readonly text: string;
  /** With quotations, addresses and dates blanked out. */
  readonly plain: string;
  readonly quotations: readonly Mention[];
  private readonly words: readonly (Mention & { term: string; exact: string })[];
  private readonly used: Span[] = [];
  private readonly found = new Map<string, Span[]>();

  /** `vocabulary` holds the terms that the capsule uses of itself, and `usual` the words of its examples. */
  constructor(
    prompt: string,
    private readonly vocabulary: ReadonlySet<string> = new Set(),
    readonly usual: ReadonlySet<string> = new Set(),
  ) {
    this.text = openingOf(prompt);
    this.quotations = mentions(without(this.text, [ADDRESS, EMAIL], '_'), QUOTED).map(({ start, end }) => {
      return { start, end, value: this.text.slice(start + 1, end - 1) };
    });
    this.plain = without(this.text, [ADDRESS, EMAIL, QUOTED, DATE]);
    this.words = mentions(this.plain, WORD)
      .filter(({ value }) => !POSSESSIVE.test(value))
      .map((word) => {
        const value = word.value.toLowerCase();
        return { ...word, value, term: termOf(value), exact: exactTermOf(value) };
      });
  }

  use<Used extends Span>(span: Used): Used {
    this.used.push(span);
    return span;
  }

  isFree({ start, end }: Span): boolean {
    return !this.used.some((span) => span.start < end && start < span.end);
  }

  quotationAt(start: number): Mention | undefined {
    return this.quotations.find((quotation) => quotation.start === start);
  }

  isQuoted({ start, end }: Span): boolean {
    return this.quotations.some((quotation) => quotation.start <= start && end <= quotation.end);
  }

  /** A word that is the capsule's or anybody's, and so not a name that the prompt gives. */
  isKnown(word: string): boolean {
    return isCommon(word.toLowerCase()) || this.isOwn(word);
  }

  isOwn(word: string): boolean {
    return this.vocabulary.has(termOf(word.toLowerCase()));
  }

  /** A word of the capsule's examples, in any inflection. */
  isUsual(word: string): boolean {
    return exactTermsOf(this.usual).has(exactTermOf(word));
  }

  /** A word of the capsule's examples with a typing slip. */
  isSlip(word: string): boolean {
    return this.corrected(word) !== word.toLowerCase();
  }

  /** In lower case, and without such a slip. */
  corrected(word: string): string {
    const typed = word.toLowerCase();
    const isSpelt = this.usual.has(typed) || isEnglish(typed);
    return isSpelt ? typed : ([...this.usual].find((each) => isMistyped(typed, each)) ?? typed);
  }

  /** Where the phrase stands, in any inflection or with a typing slip; as a `term`, also as a synonym. Never inside a longer name. */
  find(phrase: string, by: 'term' | 'exact' = 'term'): Span[] {
    const spans = this.found.get(by + phrase) ?? this.search(phrase, by).slice(0, 10);
    this.found.set(by + phrase, spans);
    return spans.filter((span) => this.isFree(span));
  }

  before({ start }: Span, length = 60): string {
    return this.text.slice(Math.max(0, start - length), start);
  }

  after({ end }: Span, length = 60): string {
    return this.text.slice(end, end + length);
  }

  isNegated(span: Span): boolean {
    const [before, after] = [this.before(span), this.after(span)];
    return (
      NEGATED_BEFORE.test(before) || NEGATED_AFTER.test(after) || (LEFT_OUT[0].test(before) && LEFT_OUT[1].test(after))
    );
  }

  /** For a value, which a "no" some words earlier is seldom about. */
  isRuledOut(span: Span): boolean {
    return /(?:\b(?:not|never|except|instead of|rather than)|n['’]t)(?: \p{L}+){0,2} \W?$/iu.test(
      this.before(span).replace(/\bbut\b/gi, ','),
    );
  }

  /** A word that the capsule does not use comes straight after it, as in "a local bakery". */
  modifiesAnother(span: Span): boolean {
    const [, next = ''] = /^ (\p{Ll}+)(?![\p{L}\p{N}_-])/u.exec(this.after(span)) ?? [];
    const isNoun =
      next !== '' &&
      !FILLERS.has(next) &&
      !CONTAINERS.has(next) &&
      !GENERIC_NOUNS.has(next) &&
      !/(?:ed|ly|ing)$/.test(next);
    return (
      isNoun && !this.isKnown(next) && !this.isSlip(next) && this.isFree({ start: span.end + 1, end: span.end + 2 })
    );
  }

  private search(phrase: string, by: 'term' | 'exact'): Span[] {
    const wanted = mentions(phrase.toLowerCase(), WORD).map(({ value: word }) => ({
      word,
      term: termOf(word),
      exact: exactTermOf(word),
    }));
    return this.words.flatMap(({ start }, at) => {
      const isSame = wanted.every((own, index) => {
        const typed = this.words[at + index];
        // The synonyms of "create" are too many for a cue: an "open day" starts nothing.
        const key = own.term === CREATE ? 'exact' : by;
        return typed && (typed[key] === own[key] || isMistyped(typed.value, own.word));
      });
      if (!isSame || wanted.length === 0) return [];
      const span = { start, end: this.words[at + wanted.length - 1]?.end ?? start };
      return /\w[-_./]$/.test(this.before(span, 2)) || /^(?!-(?:\d|hosted|based)\b)[-_./]\w/.test(this.after(span, 8))
        ? []
        : [span];
    });
  }
}
