import { z } from 'zod';
import { DECLARED, declaredTools, requiring } from '../declared-tool.js';
import { placeholdersIn, QUOTINGS } from './statement.js';

const Sql = z
  .string()
  .trim()
  .min(1)
  .refine(
    (sql) => placeholdersIn(sql).every(({ quoting }) => quoting === undefined || QUOTINGS.has(quoting)),
    'write a placeholder as {name}, {name:identifier}, {name:literal} or {name:password}',
  );

const Declaration = z
  .strictObject({ ...DECLARED, sql: Sql, idempotent: z.boolean().default(false) })
  .superRefine(({ sql, schema }, context) => {
    const used = placeholdersIn(sql).map(({ name }) => name);
    for (const name of Object.keys(schema.properties).filter((each) => !used.includes(each)))
      context.addIssue({ code: 'custom', path: ['sql'], message: `has no {${name}} outside quotes and comments` });
  })
  .transform((tool) => {
    const used = placeholdersIn(tool.sql).map(
      ({ name, quoting }) => [name, quoting ? { type: 'string' } : {}] as const,
    );
    return { ...tool, schema: requiring(tool.schema, Object.fromEntries(used)) };
  });
export type Declaration = z.infer<typeof Declaration>;

export const PostgresSettings = z.strictObject({
  url: z
    .url({
      protocol: /^postgres(ql)?$/,
      error: 'must be an address such as postgres://user@host/database',
      abort: true,
    })
    .refine(
      (url) => !new URL(url).password && !new URL(url).searchParams.has('password'),
      'may not hold a password; give it as "password"',
    ),
  password: z.string().optional(),
  statement_timeout: z
    .string()
    .regex(/^[1-9]\d*(ms|s|min|h)$/, 'write it as Postgres does, such as 30s or 5min')
    .default('1min'),
  tools: declaredTools(Declaration),
});
export type PostgresSettings = z.infer<typeof PostgresSettings>;
