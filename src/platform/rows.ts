import type { EntityManager, EntityTarget, ObjectLiteral } from 'typeorm';
import { write } from './transactions.js';

/**
 * Any number of rows in one statement whose text does not grow with them. TypeORM's own insert has a parameter for
 * each value, and Postgres takes 65,535.
 */
export async function insertRows<Row extends ObjectLiteral>(
  sql: EntityManager,
  entity: EntityTarget<Row>,
  rows: readonly Row[],
  onConflict = '',
): Promise<void> {
  if (rows.length === 0) return;
  const { tableName, columns } = sql.dataSource.getMetadata(entity);
  const given = columns.filter(({ propertyName }) => rows.some((row) => row[propertyName] !== undefined));
  const names = given.map(({ databaseName }) => `"${databaseName}"`);
  const insert = (source: string, values: unknown[]): Promise<void> =>
    write(sql, `INSERT INTO ${tableName} (${names.join()}) ${source} ${onConflict}`, values);
  // Arrays cost both sides an escaping of every value.
  if (rows.length === 1) {
    return insert(
      `VALUES (${given.map((_, at) => `$${at + 1}`).join()})`,
      given.map(({ propertyName, type }) => parameterOf(rows[0]?.[propertyName], type === 'json')),
    );
  }
  const values = given.map(({ propertyName, type, isArray }) =>
    rows.map((row) => parameterOf(row[propertyName], type === 'json' || isArray)),
  );
  const arrays = given.map(({ type, isArray }, at) => `$${at + 1}::${isArray ? 'json' : String(type)}[]`);
  const selected = given.map(({ isArray }, at) =>
    isArray
      ? `CASE WHEN ${names[at]} IS NOT NULL THEN ARRAY(SELECT json_array_elements_text(${names[at]})) END`
      : names[at],
  );
  await insert(`SELECT ${selected.join()} FROM unnest(${arrays.join()}) AS given(${names.join()})`, values);
}

/** Writes `changes` to the row with the primary key of `row`. */
export async function updateRow<Row extends ObjectLiteral>(
  sql: EntityManager,
  entity: EntityTarget<Row>,
  row: Row,
  changes: Partial<Row>,
): Promise<void> {
  const { tableName, columns, primaryColumns } = sql.dataSource.getMetadata(entity);
  const changed = columns.filter(({ propertyName }) => changes[propertyName] !== undefined);
  if (changed.length === 0) return;
  const values = changed.map(({ propertyName, type }) => parameterOf(changes[propertyName], type === 'json'));
  const sets = changed.map(({ databaseName }, at) => `"${databaseName}" = $${at + 1}`);
  const keys = primaryColumns.map(({ databaseName }, at) => `"${databaseName}" = $${changed.length + at + 1}`);
  await write(sql, `UPDATE ${tableName} SET ${sets.join()} WHERE ${keys.join(' AND ')}`, [
    ...values,
    ...primaryColumns.map(({ propertyName }): unknown => row[propertyName]),
  ]);
}

function parameterOf(value: unknown, asJson: boolean): unknown {
  return asJson && value !== null && value !== undefined ? JSON.stringify(value) : value;
}

/** Whole rows, at a fraction of what TypeORM's `find` costs. `rest` goes on from WHERE. */
export function selectRows<Row extends ObjectLiteral>(
  sql: EntityManager,
  entity: EntityTarget<Row>,
  rest: string,
  values: unknown[],
): Promise<Row[]> {
  const { tableName } = sql.dataSource.getMetadata(entity);
  return sql.query(`SELECT ${usualColumns(sql, entity)} FROM ${tableName} WHERE ${rest}`, values);
}

const columnLists = new Map<EntityTarget<ObjectLiteral>, string>();

/** The columns that an entity loads by default, for a query written by hand. */
export function usualColumns(sql: EntityManager, entity: EntityTarget<ObjectLiteral>): string {
  const list =
    columnLists.get(entity) ??
    sql.dataSource
      .getMetadata(entity)
      .columns.flatMap(({ isSelect, databaseName }) => (isSelect ? `"${databaseName}"` : []))
      .join();
  columnLists.set(entity, list);
  return list;
}

/** The fields of `after` that are not the very values of `before`. */
export function changedFields<Row extends object>(before: Row, after: Row): Partial<Row> {
  return Object.fromEntries(
    Object.entries(after).filter(([key, value]) => before[key as keyof Row] !== value),
  ) as Partial<Row>;
}
