import { Refused, type Launchgate, type Plan, type Question } from '../../client/index.js';
import { ask, choose, complain } from './prompts.js';

/** Asks until `send` takes the answer. */
async function settle(
  question: Question,
  offered: unknown,
  send: (answers: Record<string, unknown>) => Promise<Plan>,
): Promise<Plan> {
  for (;;) {
    try {
      return await send({ [question.question_id]: await ask(question, offered) });
    } catch (error) {
      if (!(error instanceof Refused) || error.code !== 'invalid_answers') throw error;
      complain(error.errors.map(({ message }) => message).join('\n') || error.message);
    }
  }
}

/** Each answer is stored as it is given, so leaving loses nothing. */
export async function askOpenQuestions(launchgate: Launchgate, start: Plan): Promise<Plan> {
  let plan = start;
  while (plan.next_question) {
    const question = plan.next_question;
    plan = await settle(question, question.default, (answers) => launchgate.answer(start.plan_id, { answers }));
  }
  return plan;
}

export async function changeAnswer(
  plan: Plan,
  send: (answers: Record<string, unknown>) => Promise<Plan>,
): Promise<Plan> {
  const questions = plan.answered_questions;
  const id = await choose(
    'Which answer?',
    Object.fromEntries(questions.map(({ question_id, prompt }) => [question_id, prompt])),
  );
  const question = questions.find(({ question_id }) => question_id === id);
  return question ? settle(question, plan.answers[id]?.value, send) : plan;
}
