import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { dropBranch } from '../branches.js';
import type { Changes } from '../changes.js';
import { land } from '../land.js';
import { Change } from '../shapes.js';

export const merge = defineTool({
  name: 'merge',
  title: 'Merge a change',
  description: "Lands a pending change's commit on its target branch. It refuses where uncommitted work is in the way.",
  effect: 'write',
  input: z.object({ change_id: z.uuid(), commit: z.string().describe('The whole id of the commit that was reviewed') }),
  output: Change,
  run: ({ change_id, commit }, changes: Changes) =>
    changes.inTurn(change_id, async (stored, repository) => {
      const { change } = stored;
      if (change.commit !== commit) throw new Error(`The commit of this change is ${change.commit}, not ${commit}.`);
      if (change.status === 'merged') return change;
      if (change.status !== 'pending') throw new Error(`This change is ${change.status}, and cannot be merged.`);
      const landed_as = await land(changes, repository, change.target_branch, commit);
      await dropBranch(repository, change.branch, commit);
      return changes.save({ ...stored, change: { ...change, status: 'merged', landed_as } });
    }),
});
