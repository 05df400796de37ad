import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { dropBranch } from '../branches.js';
import type { Changes } from '../changes.js';
import { land } from '../land.js';
import { Change } from '../shapes.js';

const input = z.object({ change_id: z.uuid() });

export const revert = defineTool({
  name: 'revert',
  title: 'Revert a change',
  description: 'Takes a merged change back with a new commit. No history is rewritten.',
  effect: 'write',
  input,
  output: Change,
  run: ({ change_id }, changes: Changes) =>
    changes.inTurn(change_id, async (stored, repository) => {
      const { change } = stored;
      if (change.status !== 'merged' || !change.commit) return change;
      const message = `Revert "${change.title}"\n\nThis reverts commit ${change.commit}.\n`;
      const revert_commit =
        stored.revert_commit ??
        (await repository.git(['commit-tree', `${change.base}^{tree}`, '-p', change.commit], message)).trim();
      await changes.save({ ...stored, revert_commit });
      await land(changes, repository, change.target_branch, revert_commit);
      return changes.save({ ...stored, change: { ...change, status: 'reverted', reverted_by: revert_commit } });
    }),
});

export const discard = defineTool({
  name: 'discard',
  title: 'Discard a change',
  description: 'Deletes the branch of a change that is not merged, unless someone has moved it or checked it out.',
  effect: 'write',
  input,
  output: Change,
  run: ({ change_id }, changes: Changes) =>
    changes.inTurn(change_id, async (stored, repository) => {
      const { change } = stored;
      if (change.status === 'merged') throw new Error('This change is merged. Revert it first.');
      if (change.status === 'applying') throw new Error('This change is still being applied.');
      await dropBranch(repository, change.branch, change.commit);
      return changes.save({ ...stored, change: { ...change, status: 'discarded' } });
    }),
});
