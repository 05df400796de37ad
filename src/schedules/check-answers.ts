import type { Capsule } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import { contains, isMarked } from '../domain/expressions/markers.js';
import { readAnswer } from '../domain/intake/read-answer.js';
import { mapValues, textOf, type Json } from '../domain/json.js';
import { Refusal } from '../domain/refusal.js';
import { Mask, MASK } from '../domain/run/mask.js';
import type { ScheduleDefinition } from '../domain/schedule.js';
import { suggestion } from '../domain/wording.js';

/** Refuses now what no firing could use. What rests on a lookup or on another answer is judged at each firing. */
export function checkAnswers(capsule: Capsule, { answers }: ScheduleDefinition): void {
  const questions = new Map(allQuestions(capsule).map((question) => [question.id, question]));
  const faultIn = (id: string, value: Json): string | undefined => {
    const question = questions.get(id);
    if (!question) return `there is no such question${suggestion(id, [...questions.keys()])}`;
    if (contains(value, isMarked)) return 'the keys "$later" and "$secret" are reserved; give the value itself';
    const { options } = question;
    return typeof options === 'string' ? undefined : readAnswer({ ...question, options }, value).fault;
  };
  const errors = Object.entries(answers).flatMap(([field, value]) => {
    const message = faultIn(field, value);
    return message === undefined ? [] : [{ field, message }];
  });
  if (errors.length > 0) throw Refusal.ofFields('invalid_answers', errors);
}

/** An answer is shown only if the capsule has its question, and that is not a secret. */
export function withoutSecrets(capsule: Capsule | undefined, definition: ScheduleDefinition): ScheduleDefinition {
  const open = new Set((capsule ? allQuestions(capsule) : []).flatMap(({ id, type }) => (type === 'secret' ? [] : id)));
  const hidden = Object.entries(definition.answers).filter(([id, value]) => !open.has(id) && value !== null);
  const mask = new Mask(hidden.map(([, value]) => textOf(value).trim()));
  return {
    ...definition,
    prompt: definition.prompt && mask.text(definition.prompt),
    answers: mapValues(definition.answers, (value, id) => (open.has(id) ? mask.value(value) : MASK)),
  };
}
