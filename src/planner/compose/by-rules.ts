import type { Question } from '../../domain/capsule/schema.js';
import { isObject } from '../../domain/json.js';
import type { Tool } from '../../domain/tool.js';
import { extractAnswers } from '../extract/extract-answers.js';
import { moodOf } from '../language/intent.js';
import { openingOf, withoutValues } from '../language/values.js';
import type { Pick } from './definition.js';
import { freshId, questionFor, withoutNull } from './questions.js';
import { rankTools } from './rank-tools.js';

const BETWEEN_CLAUSES = /[,;.]?\s{1,5}(?:and\s{1,5})?(?:then|after that|afterwards|finally),?\s+|;\s+|\n+/gi;
/** One more word of a tool's name, or its server's. */
const CLEAR_LEAD = 2;
const MOST_CLAUSES = 30;

/** A call for each clause of the prompt, if each names one tool beyond doubt. Otherwise none. */
export function pickByRules(prompt: string, tools: readonly Tool[]): Pick[] {
  const clauses = openingOf(prompt) === prompt ? clausesOf(prompt) : [];
  const picks: Pick[] = [];
  for (const clause of clauses.length <= MOST_CLAUSES ? clauses : []) {
    const [best, next] = moodOf(clause) === 'request' ? rankTools(clause, tools).filter(({ isNamed }) => isNamed) : [];
    if (!best || (next && best.score - next.score < CLEAR_LEAD)) return [];
    picks.push({ tool: best.tool, values: argumentsIn(clause, best.tool), from: {} });
  }
  return picks;
}

function clausesOf(prompt: string): string[] {
  const cuts = [...withoutValues(prompt, '_').matchAll(BETWEEN_CLAUSES)];
  const starts = [0, ...cuts.map(({ index, 0: cut }) => index + cut.length)];
  return starts.map((start, at) => prompt.slice(start, cuts[at]?.index)).filter((clause) => clause.trim() !== '');
}

function argumentsIn(clause: string, { name: tool, input_schema: { properties, required } }: Tool): Pick['values'] {
  const ids = new Set<string>();
  const asked = Object.entries(isObject(properties) ? properties : {}).flatMap(([name, schema]) => {
    const question = isObject(schema) && questionFor(freshId(name, ids), name, withoutNull(schema), tool);
    return question
      ? [{ name, question: { ...question, required: Array.isArray(required) && required.includes(name) } }]
      : [];
  });
  const texts = asked.filter(({ question }) => question.type === 'text' && question.required);
  const questions = asked.map(({ name, question }): Question => {
    const isOnlyText = texts.length === 1 && texts[0]?.name === name;
    const naming = /^(name|title)$/.test(question.id) || isOnlyText ? ['called', 'named', 'titled'] : [];
    return { ...question, extract: { cues: [question.id, ...naming], quoted: isOnlyText } };
  });
  const answers = extractAnswers(clause, questions, tool);
  return Object.fromEntries(
    asked.flatMap(({ name, question }) => (answers[question.id] == null ? [] : [[name, answers[question.id] ?? null]])),
  );
}
