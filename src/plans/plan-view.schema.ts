import { z } from 'zod';
import { Origin, ToolSuggestion } from '../domain/draft.js';
import { Budget, Spend } from '../domain/gate/budget.js';
import { Verdict } from '../domain/gate/policy.js';
import { Answer, OpenQuestion } from '../domain/intake/answers.js';
import { JsonMap, JsonValue } from '../domain/json-shapes.js';
import { Action, Manifest, ManifestStep, Notice } from '../domain/manifest/manifest.js';
import { HoldView } from '../domain/run/hold.js';
import { StepError } from '../domain/run/one-step.js';
import { Progress } from '../domain/run/progress.js';
import { StepQuestion } from '../domain/run/question.js';
import { DELAYS, MODULE_STATUSES, PLAN_STATUSES, STEP_STATUSES } from '../domain/run/states.js';
import { Allowed } from './allowed.js';

const Time = z.iso.datetime();

export const PlanSummary = z
  .object({
    plan_id: z.uuid(),
    tenant: z.string(),
    session_id: z.string().nullable(),
    trace_id: z.string(),
    requester: z.string(),
    persona: z.string().nullable(),
    prompt: z.string(),
    objective: z.string(),
    capsule: z.string().nullable(),
    status: z.enum(PLAN_STATUSES),
    revision: z.number(),
    digest: z.string().nullable().describe('Set from review on'),
    created_at: Time,
    updated_at: Time,
    routed_at: Time.nullable(),
    approved_at: Time.nullable(),
    started_at: Time.nullable(),
    completed_at: Time.nullable(),
    expires_at: Time.nullable().describe('When it expires, unless it is approved or edited first'),
    hold: HoldView.nullable().describe('Set after a restore: no step is called until an operator resumes it'),
  })
  .meta({ id: 'PlanSummary' });
export type PlanSummary = z.infer<typeof PlanSummary>;

const ModuleView = z
  .object({
    id: z.string(),
    title: z.string(),
    status: z.enum(MODULE_STATUSES),
    optional: z.boolean(),
    selected: z.boolean().describe('It is among the `modules` to keep. Its condition can still skip it'),
    depends_on: z.array(z.string()),
    summary: z.string().nullable(),
  })
  .meta({ id: 'Module' });

export const StepView = z
  .object({
    id: z.string(),
    module: z.string(),
    title: z.string(),
    tool: z.string().describe('<server>.<tool>, or `confirm`'),
    status: z.enum(STEP_STATUSES),
    attempts: z.number(),
    result: z
      .object({
        success: z.boolean(),
        audit_id: z.string().nullable().describe('The event that recorded this result'),
        call_audit_id: z
          .string()
          .nullable()
          .describe("The event that recorded the call's start, which the tool was told"),
        payload: JsonValue,
        payload_omitted: z.boolean().optional().describe('The plan holds too much to show at once; GET the step'),
        error: StepError.nullable(),
      })
      .nullable(),
    needs_person: z.boolean().describe('It waits for `resolve`'),
    resolve_votes: z.array(z.string()).describe('Who has asked for a resolution that takes several people'),
    question: StepQuestion.extend({ hash: z.string().describe('The `question_hash` of its events') })
      .nullable()
      .describe('The last that it put to a person; open while the step is `waiting`'),
    progress: Progress.nullable().describe('What its latest call has reported. Once it has completed, GET the step'),
    details_omitted: z
      .boolean()
      .optional()
      .describe('The plan holds too much to show `question` and `progress`; GET the step'),
    waits_for: z
      .enum(DELAYS)
      .nullable()
      .describe("Its module's `not_before`, its `until`, its server's rate limit, or a worker of its `task_queue`"),
    task_queue: z.string().nullable(),
    next_try_at: Time.nullable(),
    started_at: Time.nullable(),
    finished_at: Time.nullable(),
  })
  .meta({ id: 'Step' });
export type StepView = z.infer<typeof StepView>;

export const StepDetail = StepView.extend({
  call: ManifestStep.nullable().describe('As it was approved. Null for a step that was skipped from the start'),
}).meta({ id: 'StepDetail' });
export type StepDetail = z.infer<typeof StepDetail>;

const Drafted = {
  origin: Origin.optional(),
  modules: z.array(ModuleView),
  answers: z.record(z.string(), Answer),
  questions: z.array(OpenQuestion).describe('The open ones, in order'),
  tool_suggestions: z.array(ToolSuggestion),
  risks: z.array(z.string()),
  problems: z.array(Notice).describe('Each of these refuses an approval'),
  warnings: z.array(Notice),
};

export const PlanView = PlanSummary.extend({
  ...Drafted,
  answered_questions: z.array(OpenQuestion).describe('Those behind `answers`, in order, for changing one'),
  next_question: OpenQuestion.nullable(),
  approval: Verdict.omit({ outcome: true }).extend({
    denied: z.boolean(),
    given: z.array(z.object({ subject: z.string(), at: Time, comment: z.string().optional() })),
  }),
  steps: z.array(StepView),
  outputs: JsonMap,
  budget: z.object({ limit: Budget, spent: Spend }),
  run: z
    .object({
      number: z.number(),
      action: Action,
      state: z
        .enum(['queued', 'live', 'interrupted', 'finished'])
        .describe('`interrupted`: its workflow was terminated, or the plan has a `hold`; resume it'),
      workflow_id: z.string(),
      temporal_url: z.string().nullable(),
      waits_until: Time.nullable().describe('The next `not_before` that a step waits for'),
      fails_at: Time.nullable().describe('When a run that waits for a person fails'),
    })
    .nullable(),
  allowed: Allowed.describe('What you can do with it now'),
  event_seq: z.number().describe('The seq of the last event that this view takes in'),
  url: z.string().describe('Its page in the console, to hand to a person'),
  metadata: JsonMap,
}).meta({ id: 'ProjectPlan' });
export type PlanView = z.infer<typeof PlanView>;

export const RevisionSummary = z.object({
  plan_id: z.uuid(),
  revision: z.number(),
  author: z.string(),
  created_at: Time,
  digest: z.string().nullable(),
});
export type RevisionSummary = z.infer<typeof RevisionSummary>;

const LookupView = z
  .object({
    tool: z.string().describe('As the capsule names it'),
    server: z.string(),
    args: JsonMap,
    result: JsonValue.optional(),
    error: StepError.optional(),
  })
  .meta({ id: 'Lookup' });

export const RevisionView = RevisionSummary.extend({
  action: Action,
  objective: z.string(),
  capsule: z.string().nullable(),
  capsule_text: z.string().nullable(),
  lookups: z.record(z.string(), LookupView).describe('By name, what each lookup last found'),
  ...Drafted,
  manifest: Manifest.nullable(),
}).meta({ id: 'Revision' });
export type RevisionView = z.infer<typeof RevisionView>;
