import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { gitRequirement } from '../git/requirement.js';
import { missingPrograms } from '../missing-programs.js';
import { Changes } from './changes.js';
import { resources } from './resources.js';
import { Settings } from './settings.js';
import { apply, findChange } from './tools/apply.js';
import { inspectPlan } from './tools/inspect-plan.js';
import { merge } from './tools/merge.js';
import { discard, revert } from './tools/take-back.js';

const TOOLS = [inspectPlan, apply, findChange, merge, revert, discard];

export function changeServer(context: BuiltInContext): BuiltInServer<Settings> {
  return {
    name: 'change',
    description: 'Applies a change plan to a git repository in a worktree, checks it, and merges its commit.',
    settings: Settings,
    credentials: ['agent_env', 'check_env'],
    keepsHostState: true,
    createServer: (settings) =>
      serverWith('change', [...TOOLS, ...resources], (tenant) => new Changes(tenant, context, settings)),
    unavailable: () => missingPrograms([gitRequirement]),
  };
}
