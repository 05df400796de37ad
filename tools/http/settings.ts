import { z } from 'zod';
import { DECLARED, declaredTools, requiring } from '../declared-tool.js';
import { BaseUrl, meansNoAnswer } from '../send-request.js';

/** `{name}` is one segment of the path, and `{name...}` any number of them. */
export const PLACEHOLDER = /\{([A-Za-z_][\w-]*)(\.\.\.)?\}/g;
/** What every server reads alike, and none as the start of another header. */
export const HEADER_VALUE = /^[\x20-\x7e]*$/;
/** These say where a request goes and where it ends. */
const FRAMING = ['host', 'content-length', 'transfer-encoding', 'connection', 'upgrade', 'expect', 'keep-alive'];

const HeaderName = z
  .string()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, "is not a header's name")
  .toLowerCase()
  .refine((name) => !FRAMING.includes(name), 'this header is set by the connection');
const HeaderValue = z.string().trim().regex(HEADER_VALUE, 'may hold only printable ASCII');

const Path = z
  .string()
  .trim()
  .startsWith('/', 'must start with "/"')
  .refine(
    (path) => !/[?#]/.test(path),
    'may not hold "?" or "#"; list arguments under "query", or give them in "fixed"',
  )
  .refine((path) => !/[{}]/.test(path.replace(PLACEHOLDER, '')), 'write a placeholder as {name} or {name...}');

const Written = z.strictObject({
  ...DECLARED,
  method: z
    .string()
    .trim()
    .toUpperCase()
    .pipe(z.enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'])),
  path: Path,
  idempotent: z.boolean().default(false),
  idempotency_header: HeaderName.optional(),
  query: z.array(z.string()).default([]),
  headers: z.record(z.string(), HeaderName).default({}),
  body: z.enum(['json', 'form', 'none']).optional(),
  body_from: z.string().optional(),
  fixed: z.record(z.string(), z.json()).default({}),
  expect: z
    .array(
      z
        .int()
        .min(200)
        .max(599)
        .refine(
          (status) => !meansNoAnswer(status),
          "this status is not the API's own answer, so it cannot be expected",
        ),
    )
    .default([]),
  answer_headers: z.array(z.string().toLowerCase()).default([]),
});

const Declaration = Written.transform((written) => {
  const { method, path, schema, fixed } = written;
  const isRead = method === 'GET' || method === 'HEAD';
  const inPath = [...path.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
  const asked = inPath.filter((name) => !Object.hasOwn(fixed, name));
  return {
    ...written,
    inPath,
    schema: requiring(schema, Object.fromEntries(asked.map((name) => [name, { type: ['string', 'integer'] }]))),
    effect: written.effect ?? (isRead ? 'read' : 'destructive'),
    body: written.body ?? (written.body_from === undefined && (isRead || method === 'DELETE') ? 'none' : 'json'),
  };
}).superRefine(({ schema, fixed, query, headers, body, body_from, method, inPath }, context) => {
  const fault = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
  const known = [...Object.keys(schema.properties), ...Object.keys(fixed)];
  const placed = { query, headers: Object.keys(headers), body_from: body_from === undefined ? [] : [body_from] };
  for (const [key, names] of Object.entries(placed)) {
    for (const name of names) if (!known.includes(name)) fault(key, `"${name}" is not among the schema's properties`);
  }
  for (const name of Object.keys(fixed)) {
    if (Object.hasOwn(schema.properties, name)) fault('fixed', `"${name}" is also an argument; keep one of the two`);
  }
  if (body !== 'none' && ['GET', 'HEAD'].includes(method)) fault('body', `a ${method} request has no body`);
  if (body_from === undefined) return;
  if (body === 'none') fault('body_from', 'needs a body; remove "body: none"');
  const homeless = known.filter((name) => ![...inPath, ...Object.values(placed).flat()].includes(name));
  for (const name of homeless) fault('body_from', `"${name}" has no place left; list it under "query" or "headers"`);
});
export type Declaration = z.infer<typeof Declaration>;

const Auth = z.union(
  [
    z.strictObject({ bearer: HeaderValue.min(1) }),
    z.strictObject({ username: z.string().regex(/^[^:]*$/), password: z.string() }),
  ],
  { error: 'give "bearer", in printable ASCII, or "password" and a "username" with no colon' },
);

export const HttpSettings = z
  .strictObject({
    base_url: BaseUrl,
    auth: Auth.optional(),
    headers: z.record(HeaderName, HeaderValue).default({}),
    ca: z.string().includes('-----BEGIN', 'give the certificate itself, or ${file:path}').optional(),
    tools: declaredTools(Declaration),
  })
  .superRefine(
    ({ headers, tools }, context) => {
      for (const [name, tool] of Object.entries(tools)) {
        const taken = [...Object.keys(headers), 'authorization', tool.idempotency_header];
        for (const header of Object.values(tool.headers).filter((each) => taken.includes(each))) {
          const message = `"${header}" is the server's to set, so no argument may set it`;
          context.addIssue({ code: 'custom', path: ['tools', name, 'headers'], message });
        }
      }
    },
    { when: ({ issues }) => issues.length === 0 },
  );
export type HttpSettings = z.infer<typeof HttpSettings>;
