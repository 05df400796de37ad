export interface Sql {
  /** The rows that the statement returns. */
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
}

/** The service's Postgres, for a server that has tables of its own. Each of their rows names its tenant. */
export interface ToolDatabase extends Sql {
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
}

export function required(database: ToolDatabase | undefined): ToolDatabase {
  if (!database) throw new Error('This process has no database. Set DATABASE_URL.');
  return database;
}
