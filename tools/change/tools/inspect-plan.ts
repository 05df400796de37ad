import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { kindOf } from '../apply-item.js';
import { checksFor } from '../apply-plan.js';
import { targetOf } from '../branches.js';
import type { Changes } from '../changes.js';
import { readPlan } from '../plan/read-plan.js';
import { Item, PlanInput } from '../shapes.js';

export const inspectPlan = defineTool({
  name: 'inspect_plan',
  title: 'Read a change plan',
  description: 'Says how a Markdown change plan would be applied: its items, the branch, the agent and the checks.',
  effect: 'read',
  input: PlanInput,
  output: z.object({
    repo_path: z.string(),
    target_branch: z.string(),
    title: z.string(),
    items: z.array(Item.pick({ title: true, kind: true, files: true })),
    prose_items: z.int(),
    has_agent: z.boolean(),
    checks: z.array(z.string()),
  }),
  run: async ({ repo_path, change_plan }, changes: Changes) => {
    const repository = await changes.open(repo_path);
    const { title, items } = await readPlan(change_plan);
    return {
      repo_path: repository.path,
      target_branch: (await targetOf(repository)).branch,
      title,
      items: items.map((item) => ({
        title: item.title,
        kind: kindOf(item),
        files: item.diffs.flatMap(({ from, to }) => to ?? from ?? []),
      })),
      prose_items: items.filter((item) => kindOf(item) === 'prose').length,
      has_agent: changes.settings.agent !== undefined,
      checks: (await checksFor(changes, repository)).map(({ name }) => name),
    };
  },
});
