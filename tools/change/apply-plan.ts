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

/** Masking every value would hide a word such as "production" from the person who reads the diff. */
const CREDENTIAL = /key|token|secret|pass|auth|credential/i;

export async function checksFor({ context, settings, folders }: Changes, { path }: Repository): Promise<Check[]> {
  const realOf = (named: string): Promise<string> =>
    repositoryPath(folders, resolve(context.configFolder, named)).catch(() => '');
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
  const variables = [settings.agent_env, settings.check_env].flatMap((env) => Object.entries(env));
  mask.add(variables.filter(([name]) => CREDENTIAL.test(name)).map(([, value]) => value));
  try {
    const worktree = await Worktree.add(repository, folder, base);
    const place: Workplace = { worktree, configFolder: context.configFolder, mask, call };
    const items: Item[] = [];
    for (const item of plan.items) {
      if (settings.agent && kindOf(item) === 'prose') await changes.save({ ...stored, agent_started: true });
      items.push(await applyItem(plan, item, settings, place));
    }
    const files = await filesBetween(repository, base, worktree.tree);
    if (files.length === 0) {
      const reasons = items.map((item, index) => `${describe(item, index)}${item.detail ? `: ${item.detail}` : ''}`);
      throw new Error(['The plan changed nothing.', ...reasons].join('\n'));
    }

    const message = `${plan.title}\n\n${items.map(describe).join('\n')}\n\nLaunchgate-Change: ${id}\n`;
    const commit = await worktree.commit(base, message);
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

function describe({ title, outcome }: Item, index: number): string {
  return `${index + 1}. [${outcome.replace('_', ' ')}] ${title}`;
}
