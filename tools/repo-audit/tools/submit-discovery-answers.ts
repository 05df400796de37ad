import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { Audits } from '../audits.js';
import { Discovery, RepoPath } from '../shapes.js';

export const submitDiscoveryAnswers = defineTool({
  name: 'submit_discovery_answers',
  title: 'Record the discovery answers',
  description: 'Keeps what the owner thinks of a repository, and words it as a note for the knowledge base.',
  effect: 'write',
  input: z.object({
    session_id: z.uuid(),
    repo_path: RepoPath,
    ...Discovery.shape,
    to_memory: z.boolean().default(true).describe('False where a later step sends the note to a knowledge base'),
  }),
  output: z.object({ repository_id: z.string(), note: z.string(), memory_id: z.string().nullable() }),
  run: async ({ session_id, repo_path, to_memory, ...answers }, audits: Audits, call) => {
    await audits.checkSession(session_id, call);
    const { path } = await audits.open(repo_path);
    const { id } = await audits.repositories.register(path, answers);
    const note = `The repository ${path} is rated ${answers.repo_rating} of 10, with ${answers.potential} potential: ${answers.reasoning}`;
    const memory = to_memory ? audits.context.memory : undefined;
    const entry = await memory?.write(audits.tenant, `discovery ${id}`, { kind: 'note', text: note });
    return { repository_id: id, note, memory_id: entry?.id ?? null };
  },
});
