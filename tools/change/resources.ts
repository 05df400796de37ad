import { defineResource } from '../define-resource.js';
import type { Changes } from './changes.js';

export const resources = [
  defineResource({
    name: 'changes',
    description: 'The ids and statuses of the last 200 changes, newest first.',
    uri: 'change://changes',
    read: async (_, changes: Changes) => {
      const items = (await changes.newest()).map(({ plan_id, change: { id, status, repo_path } }) => ({
        id,
        status,
        repo_path,
        plan_id,
      }));
      return { content: { items }, plans: [] };
    },
  }),
  defineResource({
    name: 'change',
    description: 'A change, with its items, checks and whole diff.',
    uri: 'change://changes/{id}',
    read: async ({ id = '' }, changes: Changes) => {
      const stored = await changes.byId(id);
      if (!stored) return undefined;
      const { plan_id, change } = stored;
      return { content: { ...change, plan_id, diff: await changes.diffOf(change.id) }, plans: [plan_id] };
    },
  }),
];
