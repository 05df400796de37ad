import { Expression } from '../expressions/expression.js';
import { ExpressionError } from '../expressions/meter.js';
import { FILES, type Reference } from '../expressions/syntax.js';
import { Template } from '../expressions/template.js';
import { MOST_FAULTS, type Fault, type Position } from '../faults.js';
import { precedence, sortGraph } from '../graph.js';
import { walk, type Json, type Path } from '../json.js';
import { suggestion } from '../wording.js';
import { questionsWithPaths } from './check-structure.js';
import type { Capsule, Lookup, Module, Question, Step } from './schema.js';
import type { Skeletons } from './skeletons.js';
import { allQuestions, asTemplate, moduleGraph, modulesIn, stepGraph } from './structure.js';

const PLAN_FIELDS = ['id', 'objective', 'requester', 'created_at'];
const KNOWN_BEFORE_APPROVAL = ['answers', 'vars', 'plan', 'lookups'];

/** What an expression may read where it stands. */
interface Place {
  roots: readonly string[];
  steps?: ReadonlyMap<string, Step>;
  hasFinished?: (kind: 'steps' | 'modules', id: string) => boolean;
  /** The step whose result is `result`. */
  resultOf?: Step;
  passesSecrets?: boolean;
  /** Set within a step, where `files()` can be used. */
  module?: Module;
}

/** Every expression parses, and reads only what exists and is known by then. */
export class ExpressionCheck {
  readonly faults: Fault[] = [];
  private readonly questions: ReadonlyMap<string, Question>;
  private readonly modules: ReadonlyMap<string, Module>;
  /** As `<module>.<output>`. */
  private readonly secretOutputs = new Set<string>();

  private readonly lookups: readonly string[];

  constructor(
    private readonly capsule: Capsule,
    private readonly skeletons: Skeletons,
  ) {
    this.lookups = capsule.modules.flatMap((module) => Object.keys(module.lookups ?? {}));
    this.questions = new Map(allQuestions(capsule).map((question) => [question.id, question]));
    this.modules = new Map(capsule.modules.map((module) => [module.id, module]));
    const early = { roots: KNOWN_BEFORE_APPROVAL };

    this.value(capsule.objective, ['objective'], early);
    for (const [index, risk] of capsule.risks.entries()) {
      this.bare(risk.when, ['risks', index, 'when'], early);
      this.value(risk.text, ['risks', index, 'text'], early);
    }
    for (const { question, path } of questionsWithPaths(capsule)) {
      this.bare(question.when, [...path, 'when'], early);
      this.value(question.default, [...path, 'default'], early);
      if (typeof question.options === 'string') this.value(asTemplate(question.options), [...path, 'options'], early);
    }

    const graph = moduleGraph(capsule);
    const precedes = precedence(graph);
    for (const module of modulesIn(capsule, sortGraph(graph))) {
      this.module(module, ['modules', capsule.modules.indexOf(module)], (id) => precedes(id, module.id));
    }
    const [only, ...others] = capsule.modules;
    this.value(capsule.outputs, ['outputs'], {
      roots: [...KNOWN_BEFORE_APPROVAL, 'modules', ...(others.length === 0 ? ['steps'] : [])],
      steps: new Map(only?.steps.map((step) => [step.id, step])),
      passesSecrets: true,
    });
  }

  private module(module: Module, path: Path, dependsOn: (id: string) => boolean): void {
    this.bare(module.when, [...path, 'when'], { roots: KNOWN_BEFORE_APPROVAL });
    for (const [name, lookup] of Object.entries(module.lookups ?? {})) this.lookup(lookup, [...path, 'lookups', name]);
    this.value(module.not_before, [...path, 'not_before'], { roots: KNOWN_BEFORE_APPROVAL });
    const steps = new Map(module.steps.map((step) => [step.id, step]));
    const precedes = precedence(stepGraph(module));
    const roots = [...KNOWN_BEFORE_APPROVAL, 'steps', 'modules'];
    for (const [index, step] of module.steps.entries()) {
      const hasFinished: Place['hasFinished'] = (kind, id) =>
        kind === 'steps' ? precedes(id, step.id) : dependsOn(id);
      this.step(step, [...path, 'steps', index], { roots, steps, hasFinished, module });
    }
    const hasFinished: Place['hasFinished'] = (kind, id) => kind === 'steps' || dependsOn(id);
    for (const [name, value] of Object.entries(module.outputs)) {
      const isSecret = this.value(value, [...path, 'outputs', name], {
        roots,
        steps,
        hasFinished,
        passesSecrets: true,
      });
      if (isSecret) this.secretOutputs.add(`${module.id}.${name}`);
    }
  }

  private lookup(lookup: Lookup, path: Path): void {
    const after = { roots: [...KNOWN_BEFORE_APPROVAL, 'result'] };
    this.bare(lookup.when, [...path, 'when'], { roots: KNOWN_BEFORE_APPROVAL });
    this.value(lookup.with, [...path, 'with'], { roots: KNOWN_BEFORE_APPROVAL, passesSecrets: true });
    this.value(lookup.otherwise, [...path, 'otherwise'], { roots: KNOWN_BEFORE_APPROVAL });
    this.bare(lookup.value, [...path, 'value'], after);
    this.bare(lookup.fail_when, [...path, 'fail_when'], after);
  }

  private skeleton(folder: string, path: Path, { module, roots: around }: Place): void {
    if (!module) throw new ExpressionError('files() can only be used in a step');
    const roots = [...KNOWN_BEFORE_APPROVAL, ...around.filter((root) => root === 'item')];
    for (const { template, at } of this.skeletons.open(module, folder)) {
      this.check(() => Template.parse(template).expressions, path, { roots }, at);
    }
  }

  private step(step: Step, path: Path, place: Place): void {
    const item = step.for_each === undefined ? [] : ['item'];
    const before = { ...place, roots: [...place.roots, ...item] };
    const after = { ...before, roots: [...before.roots, 'result'], resultOf: step };
    const early = { roots: KNOWN_BEFORE_APPROVAL, module: place.module };
    if (typeof step.for_each === 'string') this.bare(step.for_each, [...path, 'for_each'], early);
    else this.value(step.for_each, [...path, 'for_each'], early);
    this.value(step.title, [...path, 'title'], { roots: [...KNOWN_BEFORE_APPROVAL, ...item] });
    this.bare(step.when, [...path, 'when'], before);
    this.value(step.with, [...path, 'with'], { ...before, passesSecrets: true });
    this.value(step.respond, [...path, 'respond'], { ...before, passesSecrets: true });
    this.value(step.confirm?.prompt, [...path, 'confirm', 'prompt'], before);
    this.value(step.confirm?.show, [...path, 'confirm', 'show'], { ...before, passesSecrets: true });
    this.bare(step.until?.when, [...path, 'until', 'when'], after);
    this.bare(step.fail_when, [...path, 'fail_when'], after);
    this.value(step.undo?.with, [...path, 'undo', 'with'], { ...after, passesSecrets: true });
    if (!step.reconcile) return;
    const { with: args, done_when, result } = step.reconcile;
    const looked = { ...after, resultOf: undefined };
    this.value(args, [...path, 'reconcile', 'with'], { ...before, passesSecrets: true });
    this.bare(done_when, [...path, 'reconcile', 'done_when'], looked);
    this.value(typeof result === 'string' ? asTemplate(result) : result, [...path, 'reconcile', 'result'], looked);
  }

  private bare(source: string | undefined, path: Path, place: Place): void {
    if (source !== undefined) this.check(() => [Expression.parse(source)], path, place);
  }

  /** Returns whether the value holds a secret. */
  private value(value: Json | undefined, path: Path, place: Place): boolean {
    let holdsSecret = false;
    for (const [text, at] of walk(value ?? null, path)) {
      if (typeof text === 'string' && this.check(() => Template.parse(text).expressions, at, place)) holdsSecret = true;
    }
    return holdsSecret;
  }

  private check(parse: () => readonly Expression[], path: Path, place: Place, at?: Position): boolean {
    if (this.faults.length >= MOST_FAULTS) return false;
    let holdsSecret = false;
    try {
      for (const { references, isBare } of parse()) {
        for (const reference of references) {
          if (reference[0] === FILES) {
            this.skeleton(String(reference[1]), path, place);
            continue;
          }
          const message = this.faultIn(reference, place);
          if (message) throw new ExpressionError(message);
          if (!this.isSecret(reference, place)) continue;
          holdsSecret = true;
          if (isBare && place.passesSecrets) continue;
          const rule = 'a secret can only be passed on, as a bare reference in "with" or "outputs"';
          throw new ExpressionError(`${reference.join('.')} holds a secret; ${rule}`);
        }
      }
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.faults.push({ path, message: error.message, at });
    }
    return holdsSecret;
  }

  private faultIn([root, key, field]: Reference, place: Place): string | undefined {
    if (root === 'item' && !place.roots.includes(root)) return '"item" exists only in a step with "for_each"';
    if (!place.roots.includes(root)) return `"${root}" cannot be read here${suggestion(root, place.roots)}`;
    if (root === 'item' || root === 'result') return undefined;
    if (key === undefined) {
      const isReadWhole = root === 'vars' || root === 'plan' || (root === 'answers' && place.steps);
      return isReadWhole ? undefined : `name what is read, as in ${root}.<id>`;
    }

    const name = String(key);
    const unknown = (kind: string, id: string, known: Iterable<string>): string | undefined =>
      [...known].includes(id) ? undefined : `unknown ${kind} "${id}"${suggestion(id, known)}`;
    if (root === 'answers')
      return this.questions.has(name) ? undefined : unknown('question', name, [...this.questions.keys()]);
    if (root === 'vars') return unknown('variable', name, Object.keys(this.capsule.vars));
    if (root === 'lookups') return unknown('lookup', name, this.lookups);
    if (root === 'plan') return unknown('field of the plan', name, PLAN_FIELDS);
    if (root === 'steps') {
      if (!place.steps?.has(name)) return unknown('step', name, [...(place.steps?.keys() ?? [])]);
      if (place.hasFinished?.('steps', name) === false)
        return `step "${name}" may not have finished yet; add it to "needs"`;
      return undefined;
    }
    const module = this.modules.get(name);
    if (!module) return unknown('module', name, [...this.modules.keys()]);
    if (place.hasFinished?.('modules', name) === false) {
      return `module "${name}" may not have finished yet; add it to "depends_on"`;
    }
    return field === undefined ? undefined : unknown(`output of ${name}:`, String(field), Object.keys(module.outputs));
  }

  private isSecret([root, ...path]: Reference, place: Place): boolean {
    const [name, ...fields] = path.map(String);
    if (root === 'result') return overlaps(path, place.resultOf?.sensitive);
    if (root === 'steps') return overlaps(path.slice(1), place.steps?.get(name ?? '')?.sensitive);
    if (root === 'modules') {
      const outputs = fields.length > 0 ? fields.slice(0, 1) : Object.keys(this.modules.get(name ?? '')?.outputs ?? {});
      return outputs.some((output) => this.secretOutputs.has(`${name}.${output}`));
    }
    if (root !== 'answers') return false;
    const read = name === undefined ? [...this.questions.values()] : [this.questions.get(name)];
    return read.some((question) => question?.type === 'secret');
  }
}

/** Whether the path leads to a sensitive field, into one, or to something that holds one. */
function overlaps(path: Path, sensitive: readonly string[] = []): boolean {
  const fields = path.filter((key) => typeof key === 'string');
  return sensitive.some((secret) => secret.split('.').every((key, at) => at >= fields.length || fields[at] === key));
}
