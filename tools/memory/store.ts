import { z } from 'zod';

export const Entry = z.object({
  id: z.string(),
  kind: z.string(),
  text: z.string(),
  topic: z.string().nullable(),
  created_at: z.string(),
});
export type Entry = z.infer<typeof Entry>;

export interface NewEntry {
  kind: 'note' | 'snippet' | 'lesson';
  text: string;
  topic?: string;
}

/** The service's memory, which this server is handed. */
export interface MemoryStore {
  search(tenant: string, query: string, limit: number): Promise<Entry[]>;
  /** An entry of the same key is replaced. */
  write(tenant: string, key: string, entry: NewEntry): Promise<Entry>;
}

export interface TenantMemory {
  search(query: string, limit: number): Promise<Entry[]>;
  write(key: string, entry: NewEntry): Promise<Entry>;
}
