import { splitTool } from '../../domain/capsule/structure.js';
import { readAnswer, type Askable } from '../../domain/intake/read-answer.js';
import { isObject, own, parseJson, valueAt, type Json, type JsonObject } from '../../domain/json.js';
import type { Tool } from '../../domain/tool.js';
import { suggestion } from '../../domain/wording.js';
import { asLiteral, freshId, questionFor, withoutNull, type WrittenQuestion } from './questions.js';

/** One call that the planner has in mind. */
export interface Pick {
  tool: Tool;
  /** The arguments that are known. */
  values: JsonObject;
  /** Arguments that take a field of an earlier step's result; `step` counts from 0. */
  from: Record<string, { step: number; path: string[] }>;
}

/**
 * Writes picks as an inline definition. An argument becomes a question, with its value as the answer, so that a person
 * can change it and a saved capsule can be used again.
 */
export class Composition {
  readonly answers: JsonObject = {};
  /** What was passed over. */
  readonly faults: string[] = [];
  /** False if a call lacks an argument that cannot be asked for. */
  isWhole = true;
  private readonly questions: WrittenQuestion[] = [];
  private readonly steps: { id: string; tool: string; with: JsonObject }[] = [];
  private readonly questionIds = new Set<string>();

  constructor(private readonly picks: readonly Pick[]) {
    const stepIds = new Set<string>();
    for (const { tool, values, from } of picks) {
      const id = freshId(splitTool(tool.name)[1], stepIds);
      const args = this.argumentsOf(
        tool,
        tool.input_schema,
        values,
        picks.length > 1 ? `${id}_` : '',
        this.references(tool, from),
      );
      this.steps.push({ id, tool: tool.name, with: args });
    }
  }

  get definition(): Json {
    return JSON.parse(JSON.stringify({ intake_schema: this.questions, steps: this.steps })) as Json;
  }

  private references(tool: Tool, from: Pick['from']): JsonObject {
    const entries = Object.entries(from).flatMap(([name, { step, path }]): [string, Json][] => {
      const fields = valueAt(this.picks[step]?.tool.output_schema, ['properties']);
      const source = this.steps[step];
      if (!source || (isObject(fields) && path[0] !== undefined && !Object.hasOwn(fields, path[0]))) {
        const known = source && isObject(fields) ? suggestion(path[0] ?? '', Object.keys(fields)) : '';
        this.faults.push(
          `${tool.name}: "${name}" takes ${[step + 1, ...path].join('.')}, which no earlier step gives${known}`,
        );
        return [];
      }
      const selectors = path.map((key) => `[${/^\d{1,6}$/.test(key) ? Number(key) : JSON.stringify(key)}]`);
      return [[name, `\${{ steps.${source.id}${selectors.join('')} }}`]];
    });
    return Object.fromEntries(entries);
  }

  private argumentsOf(
    tool: Tool,
    schema: JsonObject,
    values: JsonObject,
    prefix: string,
    fixed: JsonObject = {},
  ): JsonObject {
    const properties = isObject(schema.properties) ? schema.properties : {};
    const required = Array.isArray(schema.required) ? schema.required.filter((name) => typeof name === 'string') : [];
    const entries = [...new Set([...required, ...Object.keys(values), ...Object.keys(fixed)])].flatMap(
      (name): [string, Json][] => {
        const property = own(properties, name);
        if (!isObject(property) && !required.includes(name)) {
          this.faults.push(`${tool.name} has no argument "${name}"${suggestion(name, Object.keys(properties))}`);
          return [];
        }
        const argument =
          own(fixed, name) ??
          this.argumentOf(tool, name, withoutNull(isObject(property) ? property : {}), own(values, name), prefix);
        if (argument === undefined && required.includes(name)) {
          this.isWhole = false;
          this.faults.push(`${tool.name} needs "${name}", which cannot be asked for; give it as JSON`);
        }
        return argument === undefined ? [] : [[name, argument]];
      },
    );
    return Object.fromEntries(entries);
  }

  private argumentOf(
    tool: Tool,
    name: string,
    schema: JsonObject,
    given: Json | undefined,
    prefix: string,
  ): Json | undefined {
    const value =
      typeof given === 'string' && schema.type !== 'string' && /^\s*[[{]/.test(given)
        ? (parseJson(given) ?? given)
        : given;
    if (schema.type === 'object' && isObject(schema.properties)) {
      return this.argumentsOf(tool, schema, isObject(value) ? value : {}, `${prefix}${name}_`);
    }
    const question = questionFor(freshId(prefix + name, this.questionIds), name, schema, tool.name);
    if (!question) return value === undefined ? undefined : asLiteral(value);

    const askable = { required: true, ...question } as Askable;
    const offered =
      schema.default === undefined || question.type === 'secret'
        ? undefined
        : readAnswer(askable, schema.default).value;
    this.questions.push({ ...question, default: offered === undefined ? undefined : asLiteral(offered) });
    // A secret is always asked: what the planner knows is stored in the clear.
    const reading = value === undefined || question.type === 'secret' ? undefined : readAnswer(askable, value);
    if (reading?.fault) this.faults.push(`${tool.name}: "${name}" ${reading.fault}`);
    else if (reading?.value !== undefined) this.answers[question.id] = reading.value;
    return `\${{ answers.${question.id} }}`;
  }
}
