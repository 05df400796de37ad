import { z } from 'zod';
import { LIMITS } from '../domain/limits.js';
import { Refusal } from '../domain/refusal.js';

export const PAGE_QUERY = {
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(100),
  cursor: z.string().optional(),
};
export interface PageQuery {
  limit: number;
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export function pageSchema<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() });
}

/** `rows` holds one more than `limit` where there is a further page. */
export function pageOf<Item>(rows: Item[], limit: number, positionOf: (last: Item) => unknown): Page<Item> {
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return {
    items,
    next_cursor: last === undefined ? null : Buffer.from(JSON.stringify(positionOf(last))).toString('base64url'),
  };
}

/** The position that `pageOf` put into a cursor. */
export function positionIn<Position>(cursor: string | undefined, schema: z.ZodType<Position>): Position | undefined {
  try {
    return cursor ? schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString())) : undefined;
  } catch {
    throw Refusal.ofFields('invalid_request', [{ field: 'cursor', message: 'use the next_cursor of an earlier page' }]);
  }
}

/** A page of a list that is in memory. */
export function pageByName<Item>(
  all: readonly Item[],
  { limit, cursor }: PageQuery,
  nameOf: (item: Item) => string,
): Page<Item> {
  const after = positionIn(cursor, z.string()) ?? '';
  const rest = all
    .filter((item) => nameOf(item) > after)
    .sort((left, right) => (nameOf(left) < nameOf(right) ? -1 : 1));
  return pageOf(rest.slice(0, limit + 1), limit, nameOf);
}
