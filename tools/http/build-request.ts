import { keyOf, withDefaults, type Arguments } from '../declared-tool.js';
import { pathSegment, type OutboundRequest } from '../send-request.js';
import type { ToolCall } from '../tool-call.js';
import { HEADER_VALUE, PLACEHOLDER, type Declaration, type HttpSettings } from './settings.js';

const CONTENT_TYPES = { json: 'application/json', form: 'application/x-www-form-urlencoded' };

/** Puts each argument in its place, encoded for that place. Messages name an argument and never repeat its value. */
export function buildRequest(
  settings: HttpSettings,
  tool: Declaration,
  given: Arguments,
  call: Pick<ToolCall, 'idempotencyKey'>,
): Omit<OutboundRequest, 'signal'> {
  const values = new Map(Object.entries({ ...withDefaults(tool.schema, given), ...tool.fixed }));
  const placed = [...tool.inPath, ...tool.query, ...Object.keys(tool.headers), tool.body_from];
  const rest = [...values].filter(([name]) => !placed.includes(name));

  const path = tool.path.replace(PLACEHOLDER, (_, name: string, isMany?: string) => {
    const text = textOf(name, values.get(name));
    return (isMany ? text.split('/') : [text]).map((part) => pathSegment(part, name)).join('/');
  });
  const url = new URL(settings.base_url + path);
  const inQuery = [...values].filter(([name]) => tool.query.includes(name));
  url.search = formOf(tool.body === 'none' ? [...inQuery, ...rest] : inQuery).replaceAll('+', '%20');

  const content = tool.body_from === undefined ? Object.fromEntries(rest) : values.get(tool.body_from);
  const headers = {
    accept: 'application/json, */*;q=0.5',
    ...(tool.body !== 'none' && { 'content-type': CONTENT_TYPES[tool.body] }),
    ...headersOf(tool, values),
    ...settings.headers,
    ...(settings.auth && { authorization: authorizationOf(settings.auth) }),
    ...(tool.idempotency_header && { [tool.idempotency_header]: keyOf(call) }),
  };
  return { method: tool.method, url, headers, body: bodyOf(tool.body, content), tls: { ca: settings.ca } };
}

function bodyOf(kind: Declaration['body'], content: unknown): string | undefined {
  if (kind === 'none' || content === undefined) return undefined;
  if (kind === 'json') return JSON.stringify(content);
  if (typeof content === 'object' && content !== null) return formOf(Object.entries(content));
  throw new Error('the argument that is sent as a form must be a map of keys and values');
}

/** A list repeats its name, and null is left out. */
function formOf(fields: readonly (readonly [string, unknown])[]): string {
  const form = new URLSearchParams();
  for (const [name, value] of fields) {
    for (const item of [value].flat()) if (item !== null) form.append(name, textOf(name, item));
  }
  return form.toString();
}

function headersOf({ headers }: Declaration, values: ReadonlyMap<string, unknown>): Record<string, string> {
  const given = Object.entries(headers).filter(([name]) => (values.get(name) ?? null) !== null);
  return Object.fromEntries(
    given.map(([name, header]) => {
      const text = textOf(name, values.get(name));
      if (!HEADER_VALUE.test(text)) throw new Error(`"${name}" goes in a header, and so may hold only printable ASCII`);
      return [header, text];
    }),
  );
}

function textOf(name: string, value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw new Error(`"${name}" must be text, a number, true or false, as it is not sent as JSON`);
}

function authorizationOf(auth: NonNullable<HttpSettings['auth']>): string {
  if ('bearer' in auth) return `Bearer ${auth.bearer}`;
  return `Basic ${Buffer.from(`${auth.username}:${auth.password}`).toString('base64')}`;
}
