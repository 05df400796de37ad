import type { EntityManager } from 'typeorm';
import { INLINE } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import type { PlanEvent } from '../domain/chain.js';
import type { Basis, Outline } from '../domain/draft.js';
import { own, textOf } from '../domain/json.js';
import type { StepError } from '../domain/run/one-step.js';
import { clipped, visible } from '../domain/wording.js';
import type { Subscription } from '../plans/deliveries.js';
import { readRun } from '../plans/results.js';
import { readRevision } from '../plans/revisions.js';
import { PlanRow } from '../plans/tables/index.js';
import { selectRows } from '../platform/rows.js';
import type { Transactions } from '../platform/transactions.js';
import { storeMemory, type Entry } from './memories.js';
import { learnTimings } from './timings.js';

export type Failure = { step: string; tool: string; message: string };

const MOST_FAILURES = 5;

export function answerKey(subject: string, questionId: string): string {
  return JSON.stringify(['answer', subject, questionId]);
}

/** Turns runs that end, or wait for a person, into outcomes, remembered answers and timings. */
export class Learner implements Subscription {
  readonly name = 'memory';
  readonly types = ['run.paused', 'run.finished'];

  constructor(private readonly transactions: Transactions) {}

  /** All that it writes goes in one batch, and so commits together. */
  handle(event: PlanEvent): Promise<void> {
    return this.transactions.loosely(async (sql) => {
      const number = event.data.run as number;
      const [[plan], run, failures] = await Promise.all([
        selectRows(sql, PlanRow, 'id = $1', [event.plan_id]),
        readRun(sql, event.plan_id, number),
        failuresBefore(sql, event),
      ]);
      if (!plan || !run) return;
      if (run.action !== 'undo') {
        const { basis, outline } = await readRevision(sql, plan.id, run.revision, 'basis', 'outline');
        const answers = event.data.status === 'completed' ? answersOf(plan, basis, outline, event) : [];
        for (const entry of [...outcomesOf(plan, outline, event, failures), ...answers]) await storeMemory(sql, entry);
      }
      if (event.type === 'run.finished') await learnTimings(sql, plan.id, number);
    });
  }
}

function outcomesOf(plan: PlanRow, { objective, review }: Outline, event: PlanEvent, failures: Failure[]): Entry[] {
  const status = event.type === 'run.paused' ? 'needs_attention' : (event.data.status as string);
  const topics = plan.capsule === INLINE ? new Set(review?.steps.map(({ tool }) => tool)) : [plan.capsule];
  return [...topics].flatMap((topic): Entry | [] => {
    const failed = failures.filter(({ tool }) => plan.capsule !== INLINE || tool === topic).slice(0, MOST_FAILURES);
    // A run that was cancelled before anything failed says nothing of how the next will go.
    if (status === 'cancelled' && failed.length === 0) return [];
    return {
      ...entryOf(plan, event),
      kind: 'outcome',
      key: JSON.stringify(['outcome', plan.id, event.data.run, topic]),
      topic,
      readers: plan.readers,
      text: [
        `${objective}: ${status}.`,
        ...failed.map(({ step, tool, message }) => `${step} (${tool}) failed: ${message}`),
      ].join('\n'),
      data: { status, failures: failed },
    };
  });
}

function answersOf(plan: PlanRow, { capsule }: Basis, { answers }: Outline, event: PlanEvent): Entry[] {
  if (!capsule || capsule.id === INLINE) return [];
  return allQuestions(capsule).flatMap(({ id, remember }): Entry | [] => {
    const { value = null, source } = own(answers, id) ?? {};
    // A default is the capsule's word and may change; only what the person said is theirs.
    if (remember !== true || value === null || source === 'default' || source === 'tenant') return [];
    return {
      ...entryOf(plan, event),
      kind: 'answer',
      key: answerKey(plan.requester, id),
      topic: capsule.id,
      readers: [],
      text: `${id}: ${clipped(visible(textOf(value)), 2000)}`,
      data: { question_id: id, value },
    };
  });
}

/** From the events, since a step that was retried by hand no longer shows its failure. */
async function failuresBefore(sql: EntityManager, { plan_id, seq, data }: PlanEvent): Promise<Failure[]> {
  const rows = await sql.query<{ data: { run: number; step_id: string; tool: string; error?: StepError } }[]>(
    "SELECT data FROM project_plan_events WHERE plan_id = $1 AND seq < $2 AND type IN ('step.failed', 'step.unknown') ORDER BY seq DESC LIMIT 100",
    [plan_id, seq],
  );
  const failures = rows
    .filter((row) => row.data.run === data.run)
    .map(({ data: { step_id, tool, error } }) => ({
      step: step_id.split('.', 2).join('.'),
      tool,
      message: clipped(visible(error?.message ?? ''), 300),
    }));
  return [...new Map(failures.toReversed().map((failure) => [failure.step, failure])).values()];
}

function entryOf(
  { id, tenant, requester, session_id }: PlanRow,
  { at }: PlanEvent,
): { tenant: string; subject: string; plan_id: string; session_id: string | null; created_at: Date } {
  return { tenant, subject: requester, plan_id: id, session_id, created_at: new Date(at) };
}
