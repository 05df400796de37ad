import type { DataSource, QueryRunner } from 'typeorm';
import type { Sql, ToolDatabase } from '../../tools/tool-database.js';

/** Unlike TypeORM's own `query`, an UPDATE or a DELETE gives its rows as a SELECT does. */
function sqlOf(runner: QueryRunner): Sql {
  return {
    query: async <Row>(text: string, values?: unknown[]) => (await runner.query(text, values, true)).records as Row[],
  };
}

export function toolDatabase(database: DataSource): ToolDatabase {
  const withRunner = async <T>(work: (runner: QueryRunner) => Promise<T>): Promise<T> => {
    const runner = database.createQueryRunner();
    try {
      return await work(runner);
    } finally {
      await runner.release();
    }
  };
  return {
    query: (text, values) => withRunner((runner) => sqlOf(runner).query(text, values)),
    transaction: (work) => withRunner((runner) => runner.manager.transaction(() => work(sqlOf(runner)))),
  };
}
