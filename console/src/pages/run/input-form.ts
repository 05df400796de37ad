import type { Question } from '../../api/client';
import { isMap } from '../../components/json-view';
import { labelOf } from '../../components/wording';
import type { Typed } from '../wizard/answer-field';

type Schema = Record<string, unknown>;

const TYPES = new Map<unknown, Question['type']>([
  ['boolean', 'boolean'],
  ['number', 'number'],
  ['integer', 'number'],
  ['array', 'multi_select'],
  ['email', 'email'],
  ['uri', 'url'],
  ['date', 'date'],
]);

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** The flat form that an MCP server may ask for, as questions of the wizard. */
export function questionsOf({ properties, required }: Schema): Question[] {
  return Object.entries(isMap(properties) ? properties : {}).map(([name, value]) => {
    const field = isMap(value) ? value : {};
    const options = optionsOf(isMap(field.items) ? field.items : field);
    const type =
      field.type !== 'array' && options ? 'select' : (TYPES.get(field.type) ?? TYPES.get(field.format) ?? 'text');
    const isRequired = listOf(required).includes(name);
    return {
      module: null,
      question_id: name,
      prompt: `${textOf(field.title) ?? labelOf(name)}${isRequired ? '' : ' (optional)'}`,
      help: textOf(field.description),
      type,
      required: isRequired,
      default: field.default,
      options,
      quick_replies: type === 'boolean' ? ['yes', 'no'] : [],
    };
  });
}

function optionsOf(field: Schema): Question['options'] {
  const options = [
    ...listOf(field.enum).map((value, at) => ({ value, label: textOf(listOf(field.enumNames)[at]) ?? String(value) })),
    ...listOf(field.oneOf ?? field.anyOf)
      .filter(isMap)
      .map((option) => ({ value: option.const, label: textOf(option.title) ?? String(option.const) })),
  ];
  return options.length > 0 ? options : undefined;
}

/** What is left empty is left out. What is no number is sent as text, for the service to refuse by name. */
export function outputOf(form: readonly (readonly [Question, Typed])[]): Record<string, unknown> {
  const filled = form.filter(([, typed]) => typed.length > 0);
  return Object.fromEntries(filled.map(([question, typed]) => [question.question_id, valueOf(question, typed)]));
}

function valueOf({ type, options }: Question, typed: Typed): unknown {
  if (type === 'boolean') return typed === 'yes';
  if (type === 'number') return /^\s*-?\d+(\.\d+)?\s*$/.test(String(typed)) ? Number(typed) : typed;
  return type === 'select' ? options?.find(({ value }) => String(value) === typed)?.value : typed;
}
