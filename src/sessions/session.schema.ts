import { z } from 'zod';
import { closed } from '../domain/faults.js';
import { OpenQuestion } from '../domain/intake/answers.js';
import { JsonMap } from '../domain/json-shapes.js';
import { StepError } from '../domain/run/one-step.js';
import { ShortName } from '../domain/short-name.js';
import { Prompt } from '../intake/requests.js';
import { PlanSummary, PlanView, StepView } from '../plans/plan-view.schema.js';
import { PAGE_QUERY } from '../platform/paging.js';

export const SessionRequest = closed({ title: ShortName.nullish().describe('Default: its first message') });
export type SessionRequest = z.infer<typeof SessionRequest>;

export const MessageRequest = closed({ text: Prompt });
export type MessageRequest = z.infer<typeof MessageRequest>;

export const SessionQuery = closed({
  q: z.string().trim().optional().describe('Text in its title, a message or a reply'),
  repository: z.string().trim().optional().describe("A plan's `repo_path`, whole or its last part"),
  owner: ShortName.optional(),
  ...PAGE_QUERY,
});
export type SessionQuery = z.infer<typeof SessionQuery>;

export const SessionSummary = z
  .object({
    session_id: z.uuid(),
    title: z.string().nullable(),
    owner: z.string(),
    created_at: z.iso.datetime(),
    updated_at: z.iso.datetime().describe('When its last message came'),
  })
  .meta({ id: 'SessionSummary' });
export type SessionSummary = z.infer<typeof SessionSummary>;

export const MessageView = z
  .object({
    seq: z.number(),
    text: z.string().describe('`[secret]` in place of a secret'),
    reply: z.string().describe('Plain text. It follows the plan, so it changes when that ends'),
    question: OpenQuestion.nullable().describe('What the reply asks'),
    quick_replies: z.array(z.string()).describe('Each can be sent as the next message'),
    plan_id: z.uuid(),
    ...PlanSummary.pick({ capsule: true, status: true, digest: true }).shape,
    tool_calls: z.array(
      StepView.pick({ id: true, title: true, tool: true, status: true }).extend({
        audit_id: z.string().nullable(),
        error: StepError.nullable(),
      }),
    ),
    outputs: JsonMap,
    created_at: z.iso.datetime(),
  })
  .meta({ id: 'Message' });
export type MessageView = z.infer<typeof MessageView>;

export const Turn = MessageView.extend({ plan: PlanView }).meta({ id: 'Turn' });
export type Turn = z.infer<typeof Turn>;

export const SessionView = SessionSummary.extend({
  messages: z.array(MessageView).describe('Oldest first'),
  next_cursor: z.string().nullable(),
}).meta({ id: 'Session' });
export type SessionView = z.infer<typeof SessionView>;
