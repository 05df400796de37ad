import { everyoneIn, type Memories, type MemoryView } from './memories.js';

const SUBJECT = 'system:memory-tool';

/** Memory as the built-in `memory` server gets it: only what everyone in the tenant may read. */
export class MemoryToolStore {
  constructor(private readonly memories: Memories) {}

  search(tenant: string, query: string, limit: number): Promise<MemoryView[]> {
    return this.memories.search(everyoneIn(tenant), query, limit);
  }

  write(
    tenant: string,
    key: string,
    entry: { kind: 'note' | 'snippet' | 'lesson'; text: string; topic?: string },
  ): Promise<MemoryView> {
    return this.memories.write({ ...entry, tenant, subject: SUBJECT, key: JSON.stringify(['tool', key]) });
  }
}
