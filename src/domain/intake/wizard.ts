import { Options, type Capsule, type Module, type Question } from '../capsule/schema.js';
import {
  allQuestions,
  askingOrder,
  asTemplate,
  modulesIn,
  referencesOfAsked,
  type Asked,
} from '../capsule/structure.js';
import { Expression } from '../expressions/expression.js';
import { bind, settle } from '../expressions/late-values.js';
import { contains, isMarked, isSecret, type SecretReference } from '../expressions/markers.js';
import { ExpressionError } from '../expressions/meter.js';
import type { Reference } from '../expressions/syntax.js';
import { own, textOf, type Json, type JsonObject } from '../json.js';
import type { Notice } from '../manifest/manifest.js';
import type { FieldError } from '../refusal.js';
import { labelOf, suggestion } from '../wording.js';
import { ANSWER_SOURCES, type Answer, type AnswerSource, type Inputs, type OpenQuestion } from './answers.js';
import { LookupSheet, type LookupRecord } from './lookup-sheet.js';
import { boundsOf, optionsOf, readAnswer, type Askable } from './read-answer.js';
import type { Reading } from './reading.js';
import { selectedModules, type Presence } from './selection.js';

export interface Offer {
  source: AnswerSource;
  answers: JsonObject;
  /** A wrong answer refuses the request. Otherwise it is passed over with a warning, and its question is asked. */
  isBinding?: boolean;
}

export interface WizardRequest {
  capsule: Capsule;
  inputs: Inputs;
  offers: readonly Offer[];
  acceptDefaults: boolean;
  vars: JsonObject;
  plan: JsonObject;
  /** By name, the lookups that have been made. */
  looked?: Record<string, LookupRecord>;
  secrets: { seal(value: string): SecretReference; generate(questionId: string): string };
}

/** One pass over a capsule's questions, in the order in which they are asked. */
export class Wizard {
  /** What to store: the inputs' answers with the offers taken in. */
  readonly stored = new Map<string, Answer>();
  /** The answers that count: those whose questions are present, or may yet be. */
  readonly answers = new Map<string, Answer>();
  readonly open: OpenQuestion[] = [];
  readonly modules = new Map<string, Presence>();
  readonly errors: FieldError[] = [];
  /** The questions behind `answers`, for changing one. */
  readonly answered: OpenQuestion[] = [];
  readonly problems: Notice[] = [];
  readonly warnings: Notice[] = [];
  /** What expressions read. A question with no answer reads as null. */
  readonly scope: { answers: JsonObject; vars: JsonObject; lookups: JsonObject; plan: JsonObject };
  readonly lookups: LookupSheet;
  /** The modules that are kept, whatever their conditions say. */
  readonly selected: ReadonlySet<string>;
  private readonly unsettled = new Set<string>();

  constructor(private readonly request: WizardRequest) {
    const { capsule, inputs, vars, plan } = request;
    const ids = allQuestions(capsule).map(({ id }) => id);
    this.scope = { answers: Object.fromEntries(ids.map((id) => [id, null])), vars, lookups: {}, plan };
    this.selected = selectedModules(capsule, inputs.modules);
    this.lookups = new LookupSheet(capsule, request.looked ?? {}, {
      scope: this.scope,
      knows: (references) => this.knows(references),
      presenceOf: (module) => this.presenceOfModule(module),
    });
    for (const { answers } of request.offers.filter(({ isBinding }) => isBinding)) {
      const strangers = Object.keys(answers).filter((id) => !Object.hasOwn(this.scope.answers, id));
      for (const id of strangers.slice(0, 100)) {
        this.errors.push({ field: id, message: `there is no such question${suggestion(id, ids)}` });
      }
    }

    for (const question of capsule.intake_schema) this.visit(question, null, 'present');
    for (const module of modulesIn(capsule, askingOrder(capsule))) {
      const presence = this.presenceOfModule(module);
      this.modules.set(module.id, presence);
      for (const question of module.questions) this.visit(question, module.id, presence);
    }
    this.lookups.considerAll();
  }

  isSettled(questionId: string): boolean {
    return !this.unsettled.has(questionId);
  }

  /** Whether every answer and lookup among these has its final value. */
  knows(references: readonly Reference[]): boolean {
    return references.every(([root, name]) =>
      root === 'lookups' ? this.lookups.knows(String(name)) : root !== 'answers' || this.isSettled(String(name)),
    );
  }

  /** A lookup may need this before the module's turn. By then, loading has made sure, its answers have been visited. */
  private presenceOfModule({ id, when }: Pick<Module, 'id' | 'when'>): Presence {
    return this.selected.has(id) ? this.presenceOf({ when }, id) : 'absent';
  }

  private visit(question: Question, module: string | null, around: Presence): void {
    const { id, when, options } = question;
    const presence = around === 'present' ? this.presenceOf({ when, options }, id) : around;
    const askable = this.withOptions(question, presence);
    const offered = presence === 'present' ? this.defaultOf(question, askable) : undefined;
    const answer = this.strongest(askable, presence, offered);
    if (answer) this.stored.set(id, answer);
    if (presence === 'absent') return;

    if (
      presence === 'present' &&
      answer &&
      (answer.source !== 'default' || offered !== undefined || isSecret(answer.value))
    ) {
      this.answers.set(id, answer);
      if (!question.generate) this.answered.push(asOpenQuestion(askable, module, offered ?? null));
      this.scope.answers[id] = answer.value;
      return;
    }
    // What a person has said stays in sight while its condition is open. No expression reads it yet.
    if (presence === 'undecided' && (answer?.source === 'prompt' || answer?.source === 'user'))
      this.answers.set(id, answer);
    this.unsettled.add(id);
    if (presence === 'present') this.open.push(asOpenQuestion(askable, module, offered ?? null));
  }

  private strongest(question: Askable, presence: Presence, offered: Json | undefined): Answer | undefined {
    const { id } = question;
    const { inputs, offers, acceptDefaults, secrets } = this.request;
    const before = own(inputs.answers, id);
    const candidates = [
      ...offers.map(({ source, answers, isBinding }) => ({
        source,
        value: own(answers, id),
        isBinding,
        isStored: false,
      })),
      ...(before && before.source !== 'default' ? [{ ...before, isBinding: false, isStored: true }] : []),
    ].sort((left, right) => ANSWER_SOURCES.indexOf(left.source) - ANSWER_SOURCES.indexOf(right.source));

    for (const { source, value, isBinding, isStored } of candidates) {
      if (value === undefined) continue;
      if (isStored && question.type === 'secret' && isSecret(value)) return { value, source };
      const reading = this.read(question, value, presence);
      if (reading.fault === undefined) return { value: reading.value, source };
      if (isBinding) this.errors.push({ field: id, message: reading.fault });
      else if (source !== 'prompt' && presence === 'present') {
        this.warnings.push({
          code: 'answer_passed_over',
          message: `${id}: the ${source}'s answer was not used: ${reading.fault}`,
        });
      }
    }

    if (question.generate && before && isSecret(before.value)) return before;
    if (question.generate && presence === 'present')
      return { value: secrets.seal(secrets.generate(id)), source: 'default' };
    // An accepted default is worked out afresh each time, so that it follows the answers that it reads.
    const isAccepted =
      before?.source === 'default' || ((acceptDefaults || question.ask === false) && offered !== undefined);
    return isAccepted ? { value: offered ?? null, source: 'default' } : undefined;
  }

  private read(question: Askable, value: Json, presence: Presence): Reading<Json> {
    if (contains(value, isMarked))
      return { fault: 'the keys "$later" and "$secret" are reserved; give the value itself' };
    // Options that an expression gives are not known yet; the answer is checked once they are.
    if (presence !== 'present' && question.options?.length === 0) return { value };
    const reading = readAnswer(question, value);
    const isSecretText = question.type === 'secret' && typeof reading.value === 'string';
    return isSecretText ? { value: this.request.secrets.seal(reading.value as string) } : reading;
  }

  private presenceOf(subject: Pick<Question, 'when' | 'options'>, id: string): Presence {
    const { when } = subject;
    if (!this.canRead({ when })) return 'undecided';
    const holds = when === undefined || this.evaluating(id, () => Expression.parse(when).holds(this.scope));
    if (!holds) return 'absent';
    return this.canRead(subject) ? 'present' : 'undecided';
  }

  private withOptions(question: Question, presence: Presence): Askable {
    const { options } = question;
    if (typeof options !== 'string') return { ...question, options };
    const given = (): Askable['options'] => {
      const parsed = Options.safeParse(this.render(asTemplate(options)));
      if (!parsed.success) throw new ExpressionError(`\`${options}\` must give a list of options`);
      return parsed.data;
    };
    return { ...question, options: (presence === 'present' && this.evaluating(question.id, given)) || [] };
  }

  /** Null where an optional question can be skipped; undefined where there is nothing to accept. */
  private defaultOf(question: Question, askable: Askable): Json | undefined {
    if (!this.canRead({ default: question.default })) return undefined;
    const value = this.evaluating(question.id, () => this.render(question.default ?? null));
    return readAnswer(askable, value ?? null).value;
  }

  private canRead(subject: Asked): boolean {
    return this.knows(referencesOfAsked(subject));
  }

  private render(value: Json): Json {
    return settle(bind(value, this.scope), { module: '' });
  }

  private evaluating<T>(id: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      const message = `${id}: ${error.message}`;
      if (!this.problems.some((known) => known.message === message))
        this.problems.push({ code: 'expression_error', message });
      return undefined;
    }
  }
}

function asOpenQuestion(question: Askable, module: string | null, offered: Json): OpenQuestion {
  const { id, type, required, pattern, help } = question;
  return {
    module,
    question_id: id,
    prompt: question.prompt ?? `${question.title ?? labelOf(id)}?`,
    type,
    required,
    default: offered,
    quick_replies: quickReplies(question, offered),
    options: question.options && optionsOf(question),
    ...boundsOf(question),
    pattern,
    help,
  };
}

/** Each can be sent back as the answer. */
function quickReplies(question: Askable, offered: Json): string[] {
  if (question.options) return optionsOf(question).map(({ value }) => String(value));
  if (question.type === 'boolean') return ['yes', 'no'];
  const { min = 0, max = Infinity } = boundsOf(question);
  if (question.type === 'rating' && max - min <= 10)
    return Array.from({ length: max - min + 1 }, (_, at) => `${min + at}`);
  const items = offered === null ? [] : [offered].flat().map(textOf);
  const isList = Array.isArray(offered);
  return items.length > 0 ? [items.map((item) => (isList && item.includes(',') ? `"${item}"` : item)).join(', ')] : [];
}
