import { z } from 'zod';
import type { Plan, PlanStatus, Step } from '../client/index.js';

/** An agent's context is small, and a plan can have 5,000 steps. */
const MOST_STEPS = 50;
const LONGEST_RESULT = 2000;

export const StepBrief = z.object({
  id: z.string(),
  title: z.string(),
  status: z.string(),
  error: z.string().optional(),
  result: z.unknown().optional(),
  result_omitted: z.boolean().optional().describe('Too long to show here; get_step has it'),
});

export const PlanBrief = z.object({
  plan_id: z.string(),
  objective: z.string(),
  capsule: z.string().nullable(),
  status: z.string(),
  next: z.string().describe('What to do now'),
  url: z.string().describe("The plan's page, to hand to a person"),
  questions: z.array(z.looseObject({ question_id: z.string(), prompt: z.string(), type: z.string() })),
  answers: z.record(z.string(), z.unknown()),
  problems: z.array(z.string()).describe('Each of these refuses an approval'),
  step_count: z.number(),
  steps: z.array(StepBrief).describe(`At most ${MOST_STEPS}, those in trouble first`),
  outputs: z.record(z.string(), z.unknown()),
});

const NEXT: Record<PlanStatus, (plan: Plan) => string> = {
  intake: () => 'Answer the open questions with answer_questions. Ask the person for what you do not know.',
  review: ({ allowed: { approval_refusal: refusal }, url }) =>
    refusal
      ? `Nobody can approve it as it is. ${refusal.message}`
      : `Nothing has run, and you cannot approve it. Give a person this link, then call follow_run: ${url}`,
  approved: () => 'It is about to run. Call follow_run.',
  executing: () => 'It is running. Call follow_run.',
  needs_attention: ({ url }) => `A step waits for a person. Do not submit it again. Give them this link: ${url}`,
  completed: () => 'It has run to its end.',
  failed: () => 'It failed. Completed steps stay done, so use amend_plan and not a new plan.',
  cancelled: () => 'It was cancelled. Completed steps stay done.',
  rejected: () => 'A person rejected it, and nothing ran.',
  expired: () => 'Nobody approved it in time, and nothing ran.',
  undone: () => 'It was undone.',
};

export function briefOf(plan: Plan): z.infer<typeof PlanBrief> {
  const { plan_id, objective, capsule, status, url, questions, outputs } = plan;
  const isTroubled = (step: Step): number => Number(step.needs_person || Boolean(step.result?.error));
  const steps = plan.steps.toSorted((left, right) => isTroubled(right) - isTroubled(left)).slice(0, MOST_STEPS);
  return {
    plan_id,
    objective,
    capsule,
    status,
    next: plan.hold
      ? `${plan.hold.reason} Do not submit it again. Give an operator this link: ${url}`
      : NEXT[status](plan),
    url,
    questions,
    answers: Object.fromEntries(Object.entries(plan.answers).map(([id, { value }]) => [id, value])),
    problems: plan.problems.map(({ message }) => message),
    step_count: plan.steps.length,
    steps: steps.map((step) => stepBriefOf(step, LONGEST_RESULT)),
    outputs,
  };
}

export function stepBriefOf({ id, title, status, result }: Step, longest = Infinity): z.infer<typeof StepBrief> {
  const payload = result?.payload ?? undefined;
  const isOmitted = result?.payload_omitted === true || JSON.stringify(payload ?? null).length > longest;
  return {
    id,
    title,
    status,
    error: result?.error?.message,
    ...(isOmitted ? { result_omitted: true } : { result: payload }),
  };
}
