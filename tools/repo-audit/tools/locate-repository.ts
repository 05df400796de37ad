import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { Audits } from '../audits.js';
import { RepoPath } from '../shapes.js';

export const locateRepository = defineTool({
  name: 'locate_repository',
  title: 'Locate a repository',
  description: 'Gives the real path of a git repository that may be audited, and fails for any other path.',
  effect: 'read',
  input: z.object({ repo_path: RepoPath }),
  output: z.object({ repo_path: z.string() }),
  run: async ({ repo_path }, audits: Audits) => ({ repo_path: (await audits.open(repo_path)).path }),
});
