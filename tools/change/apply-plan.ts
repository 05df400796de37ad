import { resolve } from 'node:path';
import { repositoryPath, type Repository } from '../repository/open-repository.js';
import { SecretMask } from '../secrets/secret-mask.js';
import type { ToolCall } from '../tool-call.js';
import { applyItem, kindOf } from './apply-item.js';
import { filesBetween } from './branches.js';
import type { Changes, StoredChange } from './changes.js';
import type { ChangePlan } from './plan/read-plan.js';
import { runInWorktree, type Workplace } from './run-in-worktree.js';
import type { Check } from './settings.js';
import type { Change, CheckResult, Item } from './shapes.js';
import { shownDiff } from './shown-diff.js';
import { verdictOf } from './verdict.js';
import { Worktree } from './worktree.js';

interface Job {
  changes: Changes;
  repository: Repository;
  plan: ChangePlan;
  folder: string;
  call: ToolCall;
}

export async function checksFor({ context, settings }: Changes, { path }: Repository): Promise<Check[]> {
  const realOf = (named: string): Promise<string> =>
    repositoryPath(context.repositories, resolve(context.configFolder, named)).catch(() => '');
  const own: Check[] = [];
  for (const check of settings.checks) {
    if (!check.repositories || (await Promise.all(check.repositories.map(realOf))).includes(path)) own.push(check);
  }
  return own;
}

/** Takes a change from `applying` to `pending`. Of the user's repository, it writes only objects and one new branch. */
export async function applyPlan(
  stored: StoredChange,
  { changes, repository, plan, folder, call }: Job,
): Promise<Change> {
  const { settings, context } = changes;
  const { id, base, branch } = stored.change;
  const mask = new SecretMask();
  mask.add([...Object.values(settings.agent_env), ...Object.values(settings.check_env)]);
  try {
    const worktree = await Worktree.add(repository, folder, base);
    const place: Workplace = { worktree, configFolder: context.configFolder, mask, call };
    const items: Item[] = [];
    for (const item of plan.items) {
      if (settings.agent && kindOf(item) === 'prose') await changes.save({ ...stored, agent_started: true });
      items.push(await applyItem(plan, item, settings, place));
    }
    const files = await filesBetween(repository, base, worktree.tree);
    if (files.length === 0) throw new Error(['The plan changed nothing.', ...items.map(describe)].join('\n'));

    const message = [
      plan.title,
      items
        .map(describe)
        .map((line) => line.split('\n')[0])
        .join('\n'),
      `Launchgate-Change: ${id}`,
    ].join('\n\n');
    const commit = await worktree.commit(base, `${message}\n`);
    const { diff, ...secrets } = await shownDiff(repository, commit, files, mask);
    const checks: CheckResult[] = [];
    for (const check of await checksFor(changes, repository)) {
      const { code, summary, output } = await runInWorktree(`Check ${check.name}`, check, place, {
        env: settings.check_env,
      });
      checks.push({ name: check.name, passed: code === 0, detail: `it ${summary}`, output });
    }
    await repository.git(['update-ref', '-m', 'launchgate: apply', `refs/heads/${branch}`, commit]);
    const verdict = verdictOf({ items, checks }, secrets);
    const change: Change = { ...stored.change, status: 'pending', commit, verdict, files, items, checks };
    return await changes.save({ ...stored, change }, diff);
  } finally {
    await Worktree.remove(repository, folder);
  }
}

function describe({ title, outcome, detail }: Item, index: number): string {
  return `${index + 1}. [${outcome.replace('_', ' ')}] ${title}${detail ? `: ${detail}` : ''}`;
}
