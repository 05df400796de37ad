import { createHash, createHmac, pbkdf2Sync, randomBytes } from 'node:crypto';
import pg from 'pg';
import type { Arguments } from '../declared-tool.js';

const LONGEST_IDENTIFIER = 63;
const SCRAM_ITERATIONS = 4096;

/** Quotes and comments are matched to be passed over: inside one, no quoting of a value would hold. */
const TOKEN = new RegExp(
  [
    /(?<![\w$])[Ee]'(?:[^'\\]|\\[^]|'')*'|'[^']*'|"[^"]*"/,
    /(?<![\w$])(\$(?:[A-Za-z_]\w*)?\$)[^]*?\1/,
    /--.*|\/\*[^]*\*\//,
    /\{([A-Za-z_]\w*)(?::(\w+))?\}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** For the places where Postgres takes no bound parameter. */
export const QUOTINGS = new Map<string, (text: string, name: string) => string>([
  ['identifier', identifier],
  ['literal', (text) => pg.escapeLiteral(text)],
  ['password', (text) => pg.escapeLiteral(scramVerifier(text))],
]);

export function placeholdersIn(sql: string): { name: string; quoting?: string }[] {
  return [...sql.matchAll(TOKEN)].flatMap(([, , name, quoting]) => (name ? [{ name, quoting }] : []));
}

export function statementOf(sql: string, given: Arguments): { text: string; values: unknown[] } {
  const values: unknown[] = [];
  const text = sql.replace(TOKEN, (token, _, name?: string, quoting?: string) => {
    if (name === undefined) return token;
    const value = Object.hasOwn(given, name) ? given[name] : null;
    const quote = QUOTINGS.get(quoting ?? '');
    if (!quote) return `$${values.push(value)}`;
    if (typeof value !== 'string' || value.includes('\0')) throw new Error(`"${name}" must be text, with no NUL`);
    return quote(value, name);
  });
  return { text, values };
}

/** Postgres would cut a longer name short, and so could act on another object. */
function identifier(text: string, name: string): string {
  if (text !== '' && Buffer.byteLength(text) <= LONGEST_IDENTIFIER) return pg.escapeIdentifier(text);
  throw new Error(`"${name}" is a name in Postgres, and so must have 1 to ${LONGEST_IDENTIFIER} bytes`);
}

/** As psql's \password sends it (RFC 5802), so that the password is in no server log. */
function scramVerifier(password: string): string {
  const salt = randomBytes(16);
  const salted = pbkdf2Sync(password.normalize('NFKC'), salt, SCRAM_ITERATIONS, 32, 'sha256');
  const keyFor = (side: string): Buffer => createHmac('sha256', salted).update(`${side} Key`).digest();
  const stored = createHash('sha256').update(keyFor('Client')).digest('base64');
  return `SCRAM-SHA-256$${SCRAM_ITERATIONS}:${salt.toString('base64')}$${stored}:${keyFor('Server').toString('base64')}`;
}
