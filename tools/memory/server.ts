import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import type { MemoryStore, TenantMemory } from './store.js';
import { search } from './tools/search.js';
import { write } from './tools/write.js';

export function memoryServer({ memory }: BuiltInContext): BuiltInServer {
  const store = (): MemoryStore => {
    if (!memory) throw new Error('This process has no database, and so no memory.');
    return memory;
  };
  const memoryOf = (tenant: string): TenantMemory => ({
    search: (query, limit) => store().search(tenant, query, limit),
    write: (key, entry) => store().write(tenant, key, entry),
  });
  return {
    name: 'memory',
    description: "Searches and writes the notes that a tenant's plans share.",
    unattended: ['*'],
    createServer: () => serverWith('memory', [search, write], memoryOf),
  };
}
