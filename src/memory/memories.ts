import { randomUUID } from 'node:crypto';
import type { DataSource, EntityManager } from 'typeorm';
import { z } from 'zod';
import { JsonValue } from '../domain/json-shapes.js';
import { hasRole, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { Consultation } from '../model/model.js';
import { pageOf, positionIn, type Page, type PageQuery } from '../platform/paging.js';
import { insertRows, selectRows, usualColumns } from '../platform/rows.js';
import type { Embeddings } from './embeddings.js';
import { MEMORY_KINDS, MemoryRow, type MemoryKind } from './memory.rows.js';

export const MemoryView = z
  .object({
    id: z.uuid(),
    kind: z.enum(MEMORY_KINDS),
    text: z.string(),
    data: JsonValue,
    subject: z.string(),
    topic: z.string().nullable().describe('The capsule or tool that it is about'),
    session_id: z.string().nullable(),
    plan_id: z.uuid().nullable(),
    created_at: z.iso.datetime(),
  })
  .meta({ id: 'Memory' });
export type MemoryView = z.infer<typeof MemoryView>;

export type Reader = Pick<Principal, 'tenant' | 'subject' | 'groups' | 'roles'>;
export type Entry = Pick<MemoryRow, 'tenant' | 'kind' | 'text' | 'subject'> & Partial<Omit<MemoryRow, 'id'>>;

export interface MemoryFilter {
  kind?: MemoryKind;
  topic?: string;
  session_id?: string;
}

/** Reads only what the whole tenant may. */
export function everyoneIn(tenant: string): Reader {
  return { tenant, subject: '', groups: [], roles: [] };
}

/** An entry with a key replaces an older one of that key, so that storing is safe to repeat. */
export async function storeMemory(
  sql: EntityManager,
  { key = randomUUID(), created_at = new Date(), ...entry }: Entry,
): Promise<MemoryRow> {
  const unset = { data: null, readers: null, topic: null, session_id: null, plan_id: null };
  const row = { id: randomUUID(), key, created_at, ...unset, ...entry };
  const replace = `ON CONFLICT (tenant, key) DO UPDATE SET
    text = excluded.text, data = excluded.data, readers = excluded.readers, topic = excluded.topic, plan_id = excluded.plan_id,
    created_at = excluded.created_at, embedding = NULL, embedding_model = NULL WHERE memories.created_at <= excluded.created_at`;
  await insertRows(sql, MemoryRow, [row], replace);
  return row;
}

/** Damps the lead of a first place, as is usual in reciprocal rank fusion. */
const FUSION = 60;
const MOST_QUERY_CHARACTERS = 2000;
/** Every run leaves an outcome, so a common word is in more of them than a request has time to rank. */
const MOST_OUTCOMES_RANKED = 200;

/** A tenant's notes, snippets, lessons, answers and outcomes. */
export class Memories {
  constructor(
    private readonly database: DataSource,
    private readonly embeddings?: Embeddings,
  ) {}

  async write(entry: Entry): Promise<MemoryView> {
    const { manager } = this.database;
    const row = await storeMemory(manager, entry);
    const [stored] = await selectRows(manager, MemoryRow, 'tenant = $1 AND key = $2', [row.tenant, row.key]);
    return viewOf(stored ?? row);
  }

  async list(reader: Reader, { limit, cursor, ...filter }: MemoryFilter & PageQuery): Promise<Page<MemoryView>> {
    const [before, beforeId] = positionIn(cursor, z.tuple([z.iso.datetime(), z.guid()])) ?? [];
    const rest =
      'AND ($8::timestamptz IS NULL OR (created_at, id) < ($8, $9::uuid)) ORDER BY created_at DESC, id DESC LIMIT $10';
    return pageOf(await this.select(reader, filter, rest, [before, beforeId, limit + 1]), limit, (last) => [
      last.created_at,
      last.id,
    ]);
  }

  /** Best first: by its words, and by its meaning where there are embeddings. */
  async search(
    reader: Reader,
    text: string,
    limit: number,
    filter: MemoryFilter = {},
    consultation?: Consultation,
  ): Promise<MemoryView[]> {
    const byWords = await this.select(reader, filter, BY_WORDS, [
      text.slice(0, MOST_QUERY_CHARACTERS).toWellFormed(),
      limit,
    ]);
    const nearest = await this.embeddings?.nearest(text, VISIBLE, parametersOf(reader, filter), consultation);
    if (!nearest?.length) return byWords;

    const byMeaning = nearest.slice(0, limit);
    const found = [...byWords, ...(await this.select(reader, filter, 'AND id = ANY ($8)', [byMeaning]))];
    const rankings = [byWords.map(({ id }) => id), byMeaning];
    const score = ({ id }: MemoryView): number =>
      rankings.reduce((sum, ids) => sum + (ids.includes(id) ? 1 / (FUSION + ids.indexOf(id)) : 0), 0);
    return [...new Map(found.map((entry) => [entry.id, entry])).values()]
      .sort((left, right) => score(right) - score(left))
      .slice(0, limit);
  }

  async delete(actor: Principal, id: string): Promise<void> {
    const [entry] = await this.select(actor, {}, 'AND id = $8', [z.guid().safeParse(id).data ?? null]);
    if (!entry) throw new Refusal('not_found', 'There is no such entry. GET /v1/memory lists those that you may read.');
    if (entry.subject !== actor.subject && !hasRole(actor, 'operator')) {
      throw new Refusal('forbidden', `Only ${entry.subject}, whose entry it is, or an operator may delete it.`);
    }
    await this.database.manager.delete(MemoryRow, { id: entry.id });
  }

  /** `rest` goes on from the conditions, with parameters from $8. */
  async select(reader: Reader, filter: MemoryFilter, rest: string, more: unknown[] = []): Promise<MemoryView[]> {
    const columns = usualColumns(this.database.manager, MemoryRow);
    const query = `SELECT ${columns} FROM memories WHERE ${VISIBLE} ${rest}`;
    return (await this.database.query<MemoryRow[]>(query, [...parametersOf(reader, filter), ...more])).map(viewOf);
  }
}

const VISIBLE = `tenant = $1 AND (readers IS NULL OR subject = $2 OR readers && $3 OR $4)
  AND ($5::text IS NULL OR kind = $5) AND ($6::text IS NULL OR topic = $6) AND ($7::text IS NULL OR session_id = $7)`;

const WORDS = "to_tsvector('english', text)";
const ALL_WORDS = "plainto_tsquery('english', $8)";
const ANY_WORD = `replace(${ALL_WORDS}::text, ' & ', ' | ')::tsquery`;
const OTHER_KINDS = MEMORY_KINDS.filter((kind) => kind !== 'outcome');

const matching = (query: string): string => `SELECT id FROM memories WHERE ${VISIBLE} AND ${WORDS} @@ ${query}`;
const newestOutcomes = (query: string): string =>
  `(${matching(query)} AND kind = 'outcome' ORDER BY created_at DESC LIMIT greatest($9::integer, ${MOST_OUTCOMES_RANKED}))`;

/** Any of the words may match; the rank prefers entries that have more of them. */
const BY_WORDS = `AND id = ANY (ARRAY(
    ${matching(ANY_WORD)} AND kind = ANY ('{${OTHER_KINDS.join()}}')
    UNION ALL ${newestOutcomes(ANY_WORD)} UNION ALL ${newestOutcomes(ALL_WORDS)}))
  ORDER BY ts_rank(${WORDS}, (SELECT ${ANY_WORD})) DESC, created_at DESC LIMIT $9`;

function parametersOf(
  { tenant, subject, groups, roles }: Reader,
  { kind, topic, session_id }: MemoryFilter,
): unknown[] {
  return [tenant, subject, groups, roles.includes('admin'), kind, topic, session_id];
}

function viewOf({ id, kind, text, data, subject, topic, session_id, plan_id, created_at }: MemoryRow): MemoryView {
  return { id, kind, text, data, subject, topic, session_id, plan_id, created_at: created_at.toISOString() };
}
