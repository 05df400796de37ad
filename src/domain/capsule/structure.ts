import { Expression } from '../expressions/expression.js';
import type { Reference } from '../expressions/syntax.js';
import { referencesOfValue, Template } from '../expressions/template.js';
import { sortGraph, type Graph, type Ordering } from '../graph.js';
import { answersBehind } from './lookups.js';
import type { Capsule, Module, Question } from './schema.js';

export function allQuestions(capsule: Capsule): Question[] {
  return [...capsule.intake_schema, ...capsule.modules.flatMap((module) => module.questions)];
}

export function moduleGraph(capsule: Capsule): Graph {
  return new Map(capsule.modules.map((module) => [module.id, module.depends_on]));
}

/** A step with no `needs` waits for the one before it. */
export function stepGraph({ steps }: Module): Graph {
  return new Map(
    steps.map((step, index) => [step.id, step.needs ?? steps.slice(Math.max(0, index - 1), index).map(({ id }) => id)]),
  );
}

/** Where an expression is the only thing that a text can be, `${{ }}` may be left out. */
export function asTemplate(text: string): string {
  return text.includes('${{') ? text : Template.around(text);
}

export type Asked = Pick<Question, 'when' | 'default' | 'options'>;

/** What decides whether, or how, a question or a module is asked. */
export function referencesOfAsked(subject: Asked): Reference[] {
  const options = typeof subject.options === 'string' ? asTemplate(subject.options) : null;
  return [
    ...(subject.when === undefined ? [] : Expression.parse(subject.when).references),
    ...referencesOfValue([subject.default ?? null, options]),
  ];
}

/** The questions that must be answered first. */
export function answersReadBy(subject: Asked, capsule: Capsule): string[] {
  return answersBehind(referencesOfAsked(subject), capsule);
}

/** The order in which modules are asked: after those that they depend on, and those whose answers they read. */
export function askingOrder(capsule: Capsule): Ordering {
  const owners = new Map(capsule.modules.flatMap((module) => module.questions.map(({ id }) => [id, module.id])));
  const waits = (module: Module): string[] => {
    const read = [module, ...module.questions]
      .flatMap((subject) => answersReadBy(subject, capsule))
      .flatMap((id) => owners.get(id) ?? []);
    return [...module.depends_on, ...read.filter((id) => id !== module.id)];
  };
  return sortGraph(new Map(capsule.modules.map((module) => [module.id, waits(module)])));
}

export function modulesIn(capsule: Capsule, { order }: Ordering): Module[] {
  const byId = new Map(capsule.modules.map((module) => [module.id, module]));
  return order.flatMap((id) => byId.get(id) ?? []);
}

/** Every tool that the modules can call, as the capsule names it. */
export function toolsNamed(modules: readonly Module[]): string[] {
  const calls = modules.flatMap(({ steps }) => steps.flatMap((step) => [step, step.undo, step.reconcile]));
  const lookups = modules.flatMap((module) => Object.values(module.lookups ?? {}));
  return [...new Set([...lookups, ...calls].flatMap((call) => call?.tool ?? []))];
}

/** `<server>.<tool>`, split at the first dot. */
export function splitTool(name: string): [server: string, tool: string] {
  const dot = name.indexOf('.');
  return [name.slice(0, dot), name.slice(dot + 1)];
}
