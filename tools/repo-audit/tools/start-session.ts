import { basename } from 'node:path';
import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { oneLine } from '../../plain-text.js';
import type { Audits } from '../audits.js';
import { RepoPath } from '../shapes.js';

export const startSession = defineTool({
  name: 'start_session',
  title: 'Start an audit session',
  description: "Gives the session in which a repository is audited: the plan's own, or else a new one.",
  effect: 'write',
  input: z.object({ repo_path: RepoPath }),
  output: z.object({ session_id: z.string(), repository_id: z.string(), repo_path: z.string() }),
  run: async ({ repo_path }, audits: Audits, { planId }) => {
    if (!planId) throw new Error("A session belongs to a plan's requester, so only a plan's step can start one.");
    const { path } = await audits.open(repo_path);
    const { id } = await audits.repositories.register(path);
    const opening = { planId, title: oneLine(`Audit of ${basename(path)}`), about: path };
    const { session_id } = await audits.sessions.open(audits.tenant, opening);
    return { session_id, repository_id: id, repo_path: path };
  },
});
