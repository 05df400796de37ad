import { lastLines } from '../../src/platform/host/run-program.js';
import type { ChangePlan, PlanItem } from './plan/read-plan.js';
import { runInWorktree, type Workplace } from './run-in-worktree.js';
import type { Settings } from './settings.js';
import type { Item } from './shapes.js';

export const NO_AGENT = 'it is prose, and no coding agent is configured';

export const kindOf = ({ diffs }: PlanItem): Item['kind'] => (diffs.length > 0 ? 'diff' : 'prose');

/** An item is applied whole or not at all, and its failure does not stop the next. */
export async function applyItem(plan: ChangePlan, item: PlanItem, settings: Settings, place: Workplace): Promise<Item> {
  const { worktree, mask, call } = place;
  const { agent, agent_env: env } = settings;
  const base = { title: item.title, kind: kindOf(item), files: [], detail: null };
  const label = `Item ${plan.items.indexOf(item) + 1} of ${plan.items.length}`;
  let said: string | null = null;
  try {
    if (base.kind === 'diff') {
      call.progress(`${label}: applying its diff`);
      for (const diff of item.diffs) await worktree.patch(diff);
    } else {
      if (!agent) return { ...base, outcome: 'not_applied', detail: NO_AGENT };
      const prompt = promptFor(plan, item);
      const input = agent.args.some((arg) => arg.includes('{prompt}')) ? undefined : prompt;
      const { code, summary, output } = await runInWorktree(label, agent, place, { env, input, values: { prompt } });
      if (code !== 0) throw new Error(`the agent ${summary}${output && `:\n${lastLines(output)}`}`);
      said = output || null;
    }
    const files = await worktree.keep();
    return { ...base, outcome: files.length > 0 ? 'applied' : 'no_change', files, detail: said };
  } catch (error) {
    call.signal.throwIfAborted();
    await worktree.restore();
    return { ...base, outcome: 'failed', detail: await mask.clean((error as Error).message) };
  }
}

/** It opens with our words, so as an argument it is never taken for an option. */
function promptFor({ title, context, items }: ChangePlan, item: PlanItem): string {
  return [
    'Make one change to the repository in the current folder. Edit files only: do not commit, push or switch branches.',
    `It is item ${items.indexOf(item) + 1} of the approved plan "${title}", whose other items are done apart from it.`,
    ...(context ? [`Background:\n\n${context}`] : []),
    `The change:\n\n${item.text}\n`,
  ].join('\n\n');
}
