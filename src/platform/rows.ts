import type { EntityManager, EntityTarget, ObjectLiteral } from 'typeorm';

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
  const values = given.map(({ propertyName, type, isArray }) =>
    rows.map((row): unknown => {
      const value: unknown = row[propertyName] ?? null;
      return value !== null && (type === 'json' || isArray) ? JSON.stringify(value) : value;
    }),
  );
  const names = given.map(({ databaseName }) => `"${databaseName}"`);
  const arrays = given.map(({ type, isArray }, at) => `$${at + 1}::${isArray ? 'json' : String(type)}[]`);
  const selected = given.map(({ isArray }, at) =>
    isArray
      ? `CASE WHEN ${names[at]} IS NOT NULL THEN ARRAY(SELECT json_array_elements_text(${names[at]})) END`
      : names[at],
  );
  await sql.query(
    `INSERT INTO ${tableName} (${names.join()}) SELECT ${selected.join()} FROM unnest(${arrays.join()}) AS given(${names.join()}) ${onConflict}`,
    values,
  );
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
  const values = changed.map(({ propertyName, type }): unknown => {
    const value: unknown = changes[propertyName];
    return value !== null && type === 'json' ? JSON.stringify(value) : value;
  });
  const sets = changed.map(({ databaseName }, at) => `"${databaseName}" = $${at + 1}`);
  const keys = primaryColumns.map(({ databaseName }, at) => `"${databaseName}" = $${changed.length + at + 1}`);
  await sql.query(`UPDATE ${tableName} SET ${sets.join()} WHERE ${keys.join(' AND ')}`, [
    ...values,
    ...primaryColumns.map(({ propertyName }): unknown => row[propertyName]),
  ]);
}

/** The columns that an entity loads by default, for a query written by hand. */
export function usualColumns(sql: EntityManager, entity: EntityTarget<ObjectLiteral>): string {
  const { columns } = sql.dataSource.getMetadata(entity);
  return columns.flatMap(({ isSelect, databaseName }) => (isSelect ? `"${databaseName}"` : [])).join();
}

/** The fields of `after` that are not the very values of `before`. */
export function changedFields<Row extends object>(before: Row, after: Row): Partial<Row> {
  return Object.fromEntries(
    Object.entries(after).filter(([key, value]) => before[key as keyof Row] !== value),
  ) as Partial<Row>;
}
