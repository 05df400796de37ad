import { z } from 'zod';
import { agentTool, PlanId } from '../agent-tool.js';
import { briefOf, PlanBrief } from '../plan-brief.js';

const Values = z.record(z.string(), z.unknown());
const answers = Values.optional().describe('By question_id');
const accept_defaults = z.boolean().optional().describe('Take the default of each open question');
const request_id = z
  .string()
  .optional()
  .describe('Any text of yours. The same one again gives the same plan, not a second');

const Call = { tool: z.string().describe('A name from list_tools'), with: Values.optional().describe('Its arguments') };
const Steps = z
  .array(
    z.looseObject({
      id: z.string().describe('Lower-case letters, digits and _'),
      title: z.string().optional().describe('What it does, for the approver'),
      ...Call,
      tool: Call.tool.optional(),
      needs: z.array(z.string()).optional().describe('Steps to wait for. Default: the one before'),
      undo: z.object(Call).optional().describe('The call that takes it back; ${{ result.x }} reads its result'),
    }),
  )
  .min(1)
  .describe('In order. ${{ steps.<id>.<field> }} in an argument reads the result of an earlier step');

export const submitRequest = agentTool({
  name: 'submit_request',
  title: 'Submit a request',
  description: 'Turns a sentence into a plan, and returns what it still has to ask. Nothing runs until it is approved.',
  input: z.strictObject({
    prompt: z.string().describe('What is wanted, with every detail that you know'),
    capsule: z.string().optional().describe('An id from list_capsules. Default: Launchgate chooses'),
    answers,
    accept_defaults,
    request_id,
  }),
  output: PlanBrief,
  run: async ({ request_id = crypto.randomUUID(), ...body }, launchgate) =>
    briefOf(await launchgate.analyze(body, { idempotencyKey: encodeURIComponent(request_id) })),
});

export const submitSteps = agentTool({
  name: 'submit_steps',
  title: 'Submit your own steps',
  description: 'Makes a plan of tool calls that you choose. Nothing runs until it is approved.',
  input: z.strictObject({
    prompt: z.string().describe('Why, for the approver'),
    steps: Steps,
    outputs: Values.optional(),
    request_id,
  }),
  output: PlanBrief,
  run: async ({ prompt, request_id = crypto.randomUUID(), ...definition }, launchgate) =>
    briefOf(await launchgate.analyze({ prompt, definition }, { idempotencyKey: encodeURIComponent(request_id) })),
});

export const answerQuestions = agentTool({
  name: 'answer_questions',
  title: 'Answer questions',
  description:
    "Answers a plan's open questions, or changes earlier answers before approval. Leave secrets to a person.",
  input: z.strictObject({ plan_id: PlanId, answers, accept_defaults }),
  output: PlanBrief,
  run: async ({ plan_id, ...body }, launchgate) => briefOf(await launchgate.answer(plan_id, body)),
});

export const amendPlan = agentTool({
  name: 'amend_plan',
  title: 'Amend a plan',
  description:
    'Changes the answers, or your own steps, of a plan that has run. Only the difference runs, once approved.',
  input: z.strictObject({
    plan_id: PlanId,
    answers,
    steps: Steps.optional(),
    outputs: Values.optional(),
    reason: z.string().optional(),
  }),
  output: PlanBrief,
  run: async ({ plan_id, steps, outputs, ...body }, launchgate) =>
    briefOf(await launchgate.amend(plan_id, { ...body, definition: steps && { steps, outputs } })),
});

export const withdrawPlan = agentTool({
  name: 'withdraw_plan',
  title: 'Withdraw a plan',
  description: 'Cancels a plan of yours that has not been approved.',
  input: z.strictObject({ plan_id: PlanId, reason: z.string().optional() }),
  output: PlanBrief,
  run: async ({ plan_id, reason }, launchgate) => briefOf(await launchgate.cancel(plan_id, reason)),
});
