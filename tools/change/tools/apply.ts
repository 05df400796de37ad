import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { ToolCall } from '../../tool-call.js';
import { applyPlan } from '../apply-plan.js';
import { targetOf } from '../branches.js';
import type { Changes, StoredChange } from '../changes.js';
import { readPlan } from '../plan/read-plan.js';
import { Change, ChangeKey, PlanInput } from '../shapes.js';

const Applied = Change.extend({ diff: z.string().describe('Its beginning, if it is long. The attachment has all') });
const SHOWN_CHARACTERS = 50_000;

async function withDiff(change: Change, changes: Changes, call: ToolCall): Promise<z.infer<typeof Applied>> {
  const diff = await changes.diffOf(change.id);
  call.attach({ name: 'change.diff', mimeType: 'text/x-diff', content: diff });
  const cut = `${diff.slice(0, SHOWN_CHARACTERS).toWellFormed()}\n[CUT SHORT: read the rest in the artifact change.diff]`;
  return { ...change, diff: diff.length > SHOWN_CHARACTERS ? cut : diff };
}

export const apply = defineTool({
  name: 'apply',
  title: 'Apply a change plan',
  description:
    'Applies a Markdown change plan in a separate worktree, runs the checks, and leaves a commit on a new branch.',
  effect: 'write',
  repeatable: false,
  openWorld: true,
  input: PlanInput.extend({
    key: ChangeKey.describe('Names this change, until it is discarded'),
    target_branch: z.string().min(1).max(255).optional().describe('Default: the one that is checked out'),
  }),
  output: Applied,
  run: ({ key, repo_path, change_plan, target_branch }, changes: Changes, call) =>
    changes.exclusively(key, async (folder) => {
      const repository = await changes.open(repo_path);
      const plan = await readPlan(change_plan);
      const digest = createHash('sha256')
        .update(JSON.stringify([repository.path, target_branch, plan]))
        .digest('hex');
      const earlier = await changes.byKey(key);
      if (earlier && earlier.change.status !== 'applying') {
        if (earlier.digest !== digest)
          throw new Error(`Another change has the key ${key}. Discard it, or use another key.`);
        return withDiff(earlier.change, changes, call);
      }

      const { branch, tip } = await targetOf(repository, target_branch);
      const id = earlier?.change.id ?? randomUUID();
      const change: Change = {
        ...{ id, status: 'applying', title: plan.title, repo_path: repository.path, target_branch: branch, base: tip },
        ...{
          branch: `launchgate/change-${id.slice(0, 8)}`,
          commit: null,
          verdict: '',
          files: [],
          items: [],
          checks: [],
        },
        ...{ landed_as: null, reverted_by: null },
      };
      const stored: StoredChange = { key, plan_id: call.planId ?? null, change, digest, agent_started: false };
      await changes.save(stored);
      try {
        return await withDiff(await applyPlan(stored, { changes, repository, plan, folder, call }), changes, call);
      } catch (error) {
        // Where the caller has left, nobody hears this error, and the record must still say that an agent ran.
        const now = call.signal.aborted ? undefined : await changes.byId(id);
        if (now?.change.status === 'applying')
          await changes.save({ ...now, change: { ...change, status: 'discarded' } });
        throw error;
      }
    }),
});

export const findChange = defineTool({
  name: 'find_change',
  title: 'Find a change',
  description:
    'Says whether a plan was applied under this key. It fails where an agent was cut off, since only a person can judge that.',
  effect: 'read',
  input: z.object({ key: ChangeKey }),
  output: z.object({ change: Applied.nullable() }),
  run: async ({ key }, changes: Changes, call) => {
    const stored = await changes.byKey(key);
    if (stored && stored.change.status !== 'applying') return { change: await withDiff(stored.change, changes, call) };
    if (!stored?.agent_started) return { change: null };
    throw new Error(
      'The coding agent was started, and its end is not on record. A retry stops it, drops its work and runs it again.',
    );
  },
});
