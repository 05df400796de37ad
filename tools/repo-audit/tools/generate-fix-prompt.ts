import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { Audits } from '../audits.js';
import { fixPrompt } from '../fix-prompt.js';
import { Category, RepoPath } from '../shapes.js';
import { logFixAttempts } from '../store/fix-attempts.js';
import { findingsOf } from '../store/read.js';

const MOST = 50;

export const generateFixPrompt = defineTool({
  name: 'generate_fix_prompt',
  title: 'Write a fix prompt',
  description:
    'Writes a prompt for a coding agent that is also a change plan, and logs a fix attempt for its findings.',
  effect: 'write',
  input: z.object({
    repo_path: RepoPath.describe("The repository's path or id"),
    finding_ids: z.array(z.uuid()).min(1).max(MOST).optional().describe('Default: the worst of `categories`'),
    categories: z
      .array(Category)
      .min(1)
      .default(Category.exclude(['history']).options),
    limit: z.int().min(1).max(MOST).default(5),
  }),
  output: z.object({ repo_path: z.string(), finding_ids: z.array(z.string()), prompt: z.string().nullable() }),
  run: async ({ repo_path, finding_ids, categories, limit }, audits: Audits, call) => {
    const { repository, scan } = await audits.scanned(repo_path, call);
    const findings = finding_ids
      ? await audits.openFindings(repository, finding_ids)
      : (await findingsOf(audits.database, repository.id, { status: 'open', categories, limit })).findings;
    const findingIds = findings.map(({ id }) => id);
    await logFixAttempts(audits.database, repository, { findingIds, commit: scan.commit, planId: call.planId });
    const prompt = findings.length > 0 ? fixPrompt(repository.path, findings) : null;
    return { repo_path: repository.path, finding_ids: findingIds, prompt };
  },
});
