import type { PlanEvent } from '../domain/chain.js';
import { digestOf } from '../domain/digest.js';
import { reveal, settle } from '../domain/expressions/late-values.js';
import { contains, isSecret } from '../domain/expressions/markers.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import type { JsonObject } from '../domain/json.js';
import type { Outlook } from '../domain/run/outlook.js';
import { UnknownKey } from '../platform/cipher.js';
import { insertRows } from '../platform/rows.js';
import { readHistory } from './history.js';
import type { PlanChange } from './plan-change.js';
import { resultsFor } from './results.js';
import { RunModules } from './run-modules.js';
import type { SigningKey } from './signer.js';
import { ReceiptRow, type RunOutcome, type RunRow } from './tables/index.js';
import type { Secrets } from './vault.js';

type Ending = Extract<Outlook, 'completed' | 'failed' | 'cancelled' | 'rolled_back'>;

export async function finishRun(change: PlanChange, run: RunRow, ending: Ending): Promise<void> {
  const { plan, sql, now, context } = change;
  const modules = new RunModules(change, run.number);
  const wasTakenBack = ending === 'rolled_back' || (ending === 'completed' && run.action === 'undo');
  const left = wasTakenBack ? await effectsLeft(change) : undefined;
  // An approved undo showed what it would leave. A rollback that leaves something is a failure, which can be amended.
  const outcome: RunOutcome =
    ending === 'rolled_back' ? (left?.length ? 'failed' : 'undone') : wasTakenBack ? 'undone' : ending;

  if (outcome === 'undone') {
    plan.outputs = {};
    await modules.move(null, 'undone', ['executing', 'completed', 'failed']);
  }
  const [outputErrors, key] = await Promise.all([
    outcome === 'completed' ? storeOutputs(change, run) : undefined,
    context.signer.currentKey(sql),
    modules.move(null, 'cancelled', ['review', 'approved', 'blocked', 'executing']),
  ]);
  change.moveTo(outcome);
  plan.completed_at = now;
  Object.assign(run, { state: 'finished', outcome, finished_at: now, attention_since: null });
  const outputs_hash = plan.outputs && digestOf(plan.outputs);
  const end = change.record('run.finished', {
    run: run.number,
    status: outcome,
    digest: run.digest,
    outputs_hash,
    output_errors: outputErrors,
    left,
  });
  await signReceipt(change, run, end, key);
}

/** In the change that ends the run, so that no run ends without one. */
async function signReceipt(
  { sql, part, context }: PlanChange,
  run: RunRow,
  { seq, hash }: PlanEvent,
  key: SigningKey,
): Promise<void> {
  const signature = await context.signer.sign(key, { plan_id: run.plan_id, digest: run.digest, head: hash });
  await insertRows(sql, ReceiptRow, [{ ...part, run: run.number, revision: run.revision, seq, signature }]);
}

async function effectsLeft({ sql, plan }: PlanChange): Promise<string[]> {
  const { effects } = await readHistory(sql, plan.id);
  return effects.filter(({ step }) => step.effect !== 'read').map(({ id }) => id);
}

/** An output that cannot be evaluated is null. Returns why, for each such output. */
async function storeOutputs(change: PlanChange, { number }: RunRow): Promise<JsonObject | undefined> {
  const { sql, plan, context } = change;
  const [{ outputs: wanted } = { outputs: {} }] = await sql.query<{ outputs: JsonObject }[]>(
    'SELECT outputs FROM project_plan_runs WHERE plan_id = $1 AND number = $2',
    [plan.id, number],
  );
  const results = await resultsFor(sql, { plan_id: plan.id, run: number, module: '' }, [wanted]);
  const outputs: JsonObject = {};
  const errors: JsonObject = {};
  let secrets: Secrets | undefined;
  for (const [name, value] of Object.entries(wanted)) {
    try {
      const settled = settle(value, results);
      if (contains(settled, isSecret)) {
        secrets ??= await context.vault.secretsOf(sql, plan);
        // The secrets inside it mask already, and the rest of it is none.
        outputs[name] = secrets.seal(reveal(settled, secrets.open), { masks: false });
      } else outputs[name] = settled;
    } catch (error) {
      if (!(error instanceof ExpressionError || error instanceof UnknownKey)) throw error;
      outputs[name] = null;
      errors[name] = error.message;
    }
  }
  if (secrets) await change.keep(secrets);
  plan.outputs = outputs;
  return Object.keys(errors).length > 0 ? errors : undefined;
}
