import { digestOf, same } from '../domain/digest.js';
import { selfApproval } from '../domain/gate/gate.js';
import { isObject, walk, type Json, type JsonObject } from '../domain/json.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { InputReply, StepQuestion } from '../domain/run/question.js';
import { schemaFaults } from '../domain/tool-schema.js';
import type { PlanChange } from '../plans/plan-change.js';
import { RunLedger } from '../plans/run-ledger.js';
import type { RunRow, TaskRow } from '../plans/tables/index.js';
import { assertStillAllowed } from './run-control.js';
import { agreed } from './votes.js';

interface Answer {
  action: string;
  output?: Json;
  reason?: string;
  question_hash?: string;
}

/** An approver's word on a confirm step, or on a server's request for input. */
export async function answerQuestion(
  change: PlanChange,
  run: RunRow,
  task: TaskRow,
  actor: Principal,
  answer: Answer,
): Promise<void> {
  const { action, output, reason } = answer;
  const { plan, context, now } = change;
  if (action !== 'continue' && action !== 'fail')
    throw new Refusal('invalid_state', 'The step is waiting. Use one of: continue, fail.');
  const question = await readQuestion(change, task);
  const question_hash = digestOf(question);
  if (answer.question_hash !== undefined && answer.question_hash !== question_hash)
    throw new Refusal('invalid_state', 'The step asks something else by now. Read the plan, and decide again.');
  if (action === 'continue') {
    const refusal = selfApproval(context.tenant.policy.self_approval ? [] : plan.editors, actor);
    if (refusal) throw refusal;
    await assertStillAllowed(change, run);
  }

  const ledger = new RunLedger(change, run);
  const { tries } = task;
  const type = 'step.resolved';
  const event = { action, reason, was: 'waiting', by: [actor.subject], question_hash };
  if (question.kind === 'confirm') {
    if (output !== undefined) throw invalid(['a confirm takes none']);
    const payload = { confirmed_by: actor.subject, confirmed_at: now.toISOString() };
    const error = { code: 'not_confirmed', message: `${actor.subject} did not agree` };
    await ledger.move(task, action === 'fail' ? { state: 'failed', tries, error } : { state: 'completed', tries }, {
      payload,
      type,
      event,
    });
  } else if (action === 'fail') {
    await ledger.move(task, { state: 'running', tries }, { type, event, row: { reply: { action: 'decline' } } });
    await ledger.stopFor(task);
  } else {
    const content = await checkedInput(change, question, output ?? {});
    const by = await agreed(change, run, task, actor, { action, payload: content, reason });
    if (!by) return;
    const reply: InputReply = { action: 'accept', content };
    await ledger.move(
      task,
      { state: 'running', tries },
      { type, event: { ...event, by, input: content }, row: { reply } },
    );
  }
  await ledger.conclude();
  run.wakes++;
}

async function readQuestion({ sql }: PlanChange, { plan_id, run, id }: TaskRow): Promise<StepQuestion> {
  const [row] = await sql.query<Pick<TaskRow, 'question'>[]>(
    'SELECT question FROM project_plan_tasks WHERE plan_id = $1 AND run = $2 AND id = $3',
    [plan_id, run, id],
  );
  if (!row?.question) throw new Error(`step ${id} waits, and has no question`);
  return row.question;
}

async function checkedInput(
  { sql, plan, context }: PlanChange,
  { schema = {} }: StepQuestion,
  output: Json,
): Promise<JsonObject> {
  if (!isObject(output)) throw invalid(['must be a map of the fields that were asked for']);
  // A form has no fields but those that it names, so a misspelt optional one is not dropped in silence.
  const faults = schemaFaults({ additionalProperties: false, ...schema }, output);
  if (faults.length > 0) throw invalid(faults);
  if ([...walk(output)].some(([part]) => typeof part === 'string' && !part.isWellFormed()))
    throw invalid(['holds half of a character']);
  const secrets = await context.vault.secretsOf(sql, plan);
  if (!same(secrets.mask().value(output), output))
    throw invalid(['holds a secret of the plan, and an answer goes on the record; pass it in the step\'s "respond"']);
  return output;
}

function invalid(messages: string[]): Refusal {
  return Refusal.ofFields(
    'invalid_answers',
    messages.map((message) => ({ field: 'output', message })),
  );
}
