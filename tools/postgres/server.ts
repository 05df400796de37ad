import type { BuiltInServer } from '../built-in-server.js';
import { inputOf, withDefaults } from '../declared-tool.js';
import { defineTool, serverWith, type Tool } from '../define-tool.js';
import { runStatement, StatementResult } from './run-statement.js';
import { PostgresSettings, type Declaration } from './settings.js';
import { statementOf } from './statement.js';

/** SQL statements as tools. A call gives values, and never SQL. */
export function postgresServer(): BuiltInServer<PostgresSettings> {
  return {
    name: 'postgres',
    description: 'Runs the SQL statements that the operator has declared, on a Postgres database.',
    settings: PostgresSettings,
    credentials: ['password'],
    createServer: (settings) => serverWith('postgres', Object.entries(settings.tools).map(toolOf), () => settings),
  };
}

function toolOf([name, tool]: [string, Declaration]): Tool<PostgresSettings> {
  const isRead = tool.effect === 'read';
  return defineTool({
    name,
    title: tool.title ?? name,
    description: tool.description ?? tool.sql,
    effect: tool.effect ?? 'destructive',
    repeatable: isRead || tool.idempotent,
    openWorld: true,
    input: inputOf(tool.schema),
    output: StatementResult,
    run: (input, settings: PostgresSettings, call) =>
      runStatement(settings, { ...statementOf(tool.sql, withDefaults(tool.schema, input)), isRead }, call.signal),
  });
}
