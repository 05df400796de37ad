import { createHash } from 'node:crypto';
import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { Entry, type TenantMemory } from '../store.js';

export const write = defineTool({
  name: 'write',
  title: 'Write to memory',
  description: "Keeps a note, a snippet or a lesson in the tenant's memory. The same entry is kept once.",
  effect: 'write',
  input: z.object({
    text: z.string().min(1).max(20_000).describe('What to keep'),
    kind: z.enum(['note', 'snippet', 'lesson']).default('note'),
    topic: z.string().min(1).max(200).optional().describe('The capsule or tool that it is about'),
  }),
  output: Entry,
  run: async (entry, memory: TenantMemory) => {
    const key = createHash('sha256')
      .update(JSON.stringify([entry.kind, entry.topic, entry.text]))
      .digest('hex');
    return Entry.parse(await memory.write(key, entry));
  },
});
