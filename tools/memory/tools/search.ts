import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { Entry, type TenantMemory } from '../store.js';

export const search = defineTool({
  name: 'search',
  title: 'Search memory',
  description: "Finds notes, lessons and outcomes in the tenant's memory, best first.",
  effect: 'read',
  input: z.object({
    query: z.string().min(1).describe('What to look for'),
    limit: z.int().min(1).max(100).default(10),
  }),
  output: z.object({ entries: z.array(Entry) }),
  run: async ({ query, limit }, memory: TenantMemory) => ({
    entries: (await memory.search(query, limit)).map((entry) => Entry.parse(entry)),
  }),
});
