import type { Capsule, Question } from '../../domain/capsule/schema.js';
import { readAnswer } from '../../domain/intake/read-answer.js';
import { own, textOf, type Json, type JsonObject } from '../../domain/json.js';
import { hasForm, isText } from '../extract/expected.js';
import type { PromptText } from '../extract/prompt-text.js';
import { promptFor, questionsOf } from '../extract/read-by-rules.js';
import { candidatesFor, spanOf, withoutLoneStop, type Candidate } from './candidates.js';
import { isVerbatim } from './verbatim.js';
import { Roles, roleSigns } from './roles.js';
import { scopesFor } from './scopes.js';
import { edgeSigns, outlineSigns, promptSigns, type Signs } from './surroundings.js';
import { indexesOf, tokensOf, type Token } from './tokens.js';

export interface Evidence extends Candidate {
  /** The sets of weights that apply. */
  scopes: readonly string[];
  signs: Signs[];
}

/** Past these, the rules' word stands. They bound the time, and the weights were fitted to nothing larger. */
const MOST = { tokens: 150, questions: 20, options: 20 };

/** The signs for and against each candidate, in one prompt. */
export class Examiner {
  /** Those whose answers can be weighed. */
  readonly questions: readonly Question[];
  readonly prompt: PromptText;
  readonly tokens: readonly Token[];
  private readonly all: readonly Question[];
  // The signs that questions share, by token. Each list is made when it is first needed.
  private readonly before: Signs[] = [];
  private readonly after: Signs[] = [];
  private readonly outlines: Signs[][] = [];
  private readonly rulings: Partial<Record<string, Signs>> = {};
  private whole?: Signs;
  /** By token, the question whose answer the rules took it for. */
  private readonly takers = new Map<number, Question>();
  private roles?: Roles;

  /** `found` is what the rules took. */
  constructor(
    text: string,
    private readonly capsule: Capsule,
    private readonly found: JsonObject,
  ) {
    this.all = questionsOf(capsule);
    this.prompt = promptFor(text, capsule);
    this.tokens = tokensOf(this.prompt);
    const isShort = this.tokens.length <= MOST.tokens && text.length <= this.prompt.text.length;
    const partial = isShort ? this.all.filter(({ extract }) => !extract?.whole) : [];
    this.questions = partial
      .filter((each) => hasCandidates(each) && !isVerbatim(each, own(found, each.id), this.prompt))
      .slice(0, MOST.questions);
    for (const question of partial) {
      const spans = [own(found, question.id) ?? []]
        .flat()
        .flatMap((item) => spanOf(item, this.prompt, this.tokens) ?? []);
      for (const at of spans.flatMap((span) => indexesOf(span, this.tokens))) this.takers.set(at, question);
    }
  }

  evidenceFor(question: Question): Evidence[] {
    const found = this.foundFor(question);
    const candidates = candidatesFor(question, this.prompt, this.tokens, found);
    if (candidates.length === 0) return [];
    this.roles ??= new Roles(this.prompt, this.tokens, this.all);
    const roles = this.roles.seenBy(question);
    const inner = this.tokens.map(({ word, shape }, at) => [
      `has ${word}`,
      `has shape ${shape}`,
      `has role ${roles[at]}`,
    ]);
    const hasRival = this.all.some((other) => other !== question && other.type === question.type);
    const [rolesBefore, rolesAfter]: [Signs[], Signs[]] = [[], []];
    const scopesOf = scopesFor(this.capsule.id, question);
    return candidates.map((candidate) => {
      const [first, last] = candidate.place ?? [];
      const signs =
        first === undefined || last === undefined
          ? [(this.whole ??= promptSigns(this.tokens))]
          : [
              (this.before[first] ??= edgeSigns(this.tokens, first, '<')),
              (this.after[last] ??= edgeSigns(this.tokens, last, '>')),
              ((this.outlines[first] ??= [])[last - first] ??= outlineSigns(this.tokens, first, last)),
              (rolesBefore[first] ??= roleSigns(roles, first, '<', hasRival)),
              (rolesAfter[last] ??= roleSigns(roles, last, '>', hasRival)),
              // Pasted lines may hold any words.
              ...(textOf(candidate.value).includes('\n') ? [] : inner.slice(first, last + 1)),
              ...(isText(question) ? [] : [orderSigns(candidate, candidates, hasRival)]),
            ];
      signs.push(this.ruleSigns(question, candidate, found));
      return { value: candidate.value, place: candidate.place, scopes: scopesOf(candidate), signs };
    });
  }

  /** In the form that candidates have: a date as it is stored, and not as it was typed. */
  foundFor(question: Question): Json[] {
    const value = own(this.found, question.id) ?? [];
    if (question.type === 'long_text' && typeof value === 'string') return [withoutLoneStop(value)];
    if (isText(question) || question.options !== undefined || Array.isArray(value)) return [value].flat();
    return [readAnswer({ ...question, options: undefined }, value).value ?? []].flat();
  }

  /** The questions for which the rules took any part of it. */
  takersOf({ place: [first, last] = [0, -1] }: Candidate): Question[] {
    return [...this.takers].flatMap(([at, question]) => (first <= at && at <= last ? question : []));
  }

  private ruleSigns(question: Question, { value, place }: Candidate, found: readonly Json[]): Signs {
    const verdict = found.includes(value) ? 'this' : found.length > 0 ? 'another' : 'nothing';
    const means = hasForm(question) ? 'pattern' : 'cue';
    const taker = place && this.takers.get(place[0]);
    const sign = `rules found ${verdict} by ${means}, ${taker ? (taker === question ? 'own' : 'taken') : 'free'}`;
    return (this.rulings[sign] ??= [`rules found ${verdict}`, sign]);
  }
}

/** A secret is never read from the prompt, and options that a lookup gives are not known yet. */
function hasCandidates({ type, options = [] }: Question): boolean {
  return type !== 'secret' && Array.isArray(options) && options.length <= MOST.options;
}

/** Whether it is the first of several such values, or the last. */
function orderSigns({ value, place }: Candidate, candidates: readonly Candidate[], hasRival: boolean): Signs {
  const offsets = candidates.flatMap((other) =>
    other.value !== value && other.place && place ? other.place[0] - place[0] : [],
  );
  const order = `among ${offsets.some((offset) => offset < 0)} ${offsets.some((offset) => offset >= 0)}`;
  return [order, `${order}, rival ${hasRival}`];
}
