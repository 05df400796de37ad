import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { checkShape, fieldErrors } from '../../src/domain/faults.js';
import { AnswerLost } from '../../tools/call-failures.js';
import { buildRequest } from '../../tools/http/build-request.js';
import { readAnswer } from '../../tools/http/read-answer.js';
import { HttpSettings } from '../../tools/http/settings.js';
import { PostgresSettings } from '../../tools/postgres/settings.js';
import { statementOf } from '../../tools/postgres/statement.js';
import { OWN_WORKFLOWS, TemporalSettings } from '../../tools/temporal/settings.js';

const faultsIn = (schema, settings) =>
  fieldErrors(checkShape(schema, settings).faults ?? [])
    .map(({ field, message }) => `${field}: ${message}`)
    .join('\n');
const taking = (...names) => ({ properties: Object.fromEntries(names.map((name) => [name, {}])) });

describe('http', () => {
  const written = (tool, more = {}) => ({
    base_url: 'https://api.example/v1/',
    tools: { it: { method: 'post', path: '/things', ...tool } },
    ...more,
  });
  const request = (tool, args, more?) => {
    const settings = HttpSettings.parse(written(tool, more));
    return buildRequest(settings, settings.tools.it, args, { idempotencyKey: 'key-1' });
  };

  it('puts each argument in its place', () => {
    const tool = {
      path: '/orgs/{org}/files/{file...}',
      schema: { properties: { ...taking('tags', 'as', 'name').properties, size: { default: 3 } } },
      query: ['tags'],
      headers: { as: 'Sudo' },
      fixed: { private: true },
      idempotency_header: 'Idempotency-Key',
    };
    const args = { org: 'a/b?', file: 'docs/é #1.md', tags: ['x y', '&z=1'], as: 'ana', name: '"007"' };
    const { url, headers, body } = request(tool, args, { auth: { username: 'u', password: 'pä:ss' } });
    expect(url.href).toBe('https://api.example/v1/orgs/a%2Fb%3F/files/docs/%C3%A9%20%231.md?tags=x%20y&tags=%26z%3D1');
    expect(headers).toMatchObject({ sudo: 'ana', 'idempotency-key': 'key-1', authorization: 'Basic dTpww6Q6c3M=' });
    expect(JSON.parse(body)).toEqual({ name: '"007"', size: 3, private: true });
  });

  it('sends the rest as a query, a form or one argument, as declared', () => {
    const schema = taking('q');
    expect(request({ method: 'GET', schema }, { q: 'a&b' })).toMatchObject({
      url: { search: '?q=a%26b' },
      body: undefined,
    });
    expect(request({ body: 'form', schema }, { q: 'a&b' }).body).toBe('q=a%26b');
    expect(request({ body_from: 'q', schema }, { q: [1, 2] }).body).toBe('[1,2]');
  });

  it('lets no value leave its segment', () => {
    const piece = fc.oneof(
      fc.constantFrom('.', '..', '/', '\\', '%2e', '?', '#', '@', '\t', ';'),
      fc.string({ unit: 'grapheme' }),
    );
    const staysPut = fc.property(fc.array(piece, { maxLength: 4 }), (pieces) => {
      const id = pieces.join('');
      const sent = () => request({ path: '/things/{id}/close' }, { id }).url;
      if (id === '' || /(^|[/\\])\.\.?($|[/\\])/.test(id)) return expect(sent).toThrow('goes in a path');
      const { origin, pathname, search, hash } = sent();
      expect([origin + search + hash, ...pathname.split('/').map(decodeURIComponent)]).toEqual([
        'https://api.example',
        '',
        'v1',
        'things',
        id,
        'close',
      ]);
    });
    fc.assert(staysPut, { seed: 1, numRuns: 300 });
    for (const file of ['a/../b', '/etc', 'a//b'])
      expect(() => request({ path: '/{file...}' }, { file })).toThrow('goes in a path');
  });

  it('refuses a value that a header cannot hold, without repeating it', () => {
    const sent = () => request({ schema: taking('as'), headers: { as: 'Sudo' } }, { as: 'ana\r\nX-Admin: 1' });
    expect(sent).toThrow(/^"as" goes in a header, and so may hold only printable ASCII$/);
  });

  it.each([
    [{ path: '/a?b=1' }, 'tools.it.path: may not hold "?"'],
    [{ path: 'a' }, 'must start with "/"'],
    [{ path: '/{a b}' }, 'write a placeholder as'],
    [{ query: ['nope'] }, 'tools.it.query: "nope" is not among'],
    [{ schema: taking('a'), headers: { a: 'Host' } }, 'set by the connection'],
    [{ schema: taking('a'), headers: { a: 'Authorization' } }, "is the server's to set"],
    [{ schema: taking('a'), fixed: { a: 1 } }, 'is also an argument'],
    [{ schema: taking('a', 'b'), body_from: 'a' }, '"b" has no place left'],
    [{ schema: { properties: { a: { type: 'text' } } } }, 'is not a valid JSON Schema'],
    [{ method: 'GET', body: 'json' }, 'has no body'],
    [{ expect: [504] }, 'cannot be expected'],
    [{ efect: 'read' }, 'efect'],
  ])('names the fault in %j', (tool, fault) => expect(faultsIn(HttpSettings, written(tool))).toContain(fault));

  it('reads an answer by its status, type and character set', () => {
    const { it: tool } = HttpSettings.parse(written({ expect: [404], answer_headers: ['ETag'] })).tools;
    const read = (status, type, body) =>
      readAnswer(tool, { status, headers: { 'content-type': type, etag: 'x', 'set-cookie': 'y' }, body });
    expect(read(404, 'application/problem+json', Buffer.from('\uFEFF{"a":1}'))).toEqual({
      status: 404,
      body: { a: 1 },
      headers: { etag: 'x' },
    });
    expect(read(200, 'text/plain; charset=ISO-8859-1', Buffer.from('é', 'latin1')).body).toBe('é');
    const ids = String.raw`[9007199254740993, 7, 0.12345678901234567, "\\\" 9007199254740993"]`;
    expect(read(200, 'application/json', Buffer.from(ids)).body).toEqual([
      '9007199254740993',
      7,
      ...JSON.parse(ids).slice(2),
    ]);
    expect(read(201, 'application/json', Buffer.from('{')).body).toBe('{');
    expect(read(204, undefined, Buffer.alloc(0)).body).toBeNull();
    expect(() => read(409, 'text/plain', Buffer.from('taken'))).toThrow('POST /things answered HTTP 409: taken');
    expect(() => read(303, undefined, Buffer.alloc(0))).toThrow(AnswerLost);
  });
});

describe('postgres', () => {
  const written = (tool) => ({ url: 'postgres://ops@db.example/app', tools: { it: tool } });

  it('binds or quotes each value, and reads no placeholder in quotes or comments', () => {
    const quoted = String.raw`'{a}', E'\'{a}', "{a}", $x$ {a} $x$ /* {a} */ -- {a}`;
    expect(statementOf(`SELECT {a}, {a:literal}, {a:identifier}, ${quoted}`, { a: `'"{a}` })).toEqual({
      text: `SELECT $1, '''"{a}', "'""{a}", ${quoted}`,
      values: [`'"{a}`],
    });
  });

  it('refuses a name that Postgres would cut short', () => {
    expect(() => statementOf('DROP ROLE {a:identifier}', { a: 'é'.repeat(32) })).toThrow('1 to 63 bytes');
  });

  it.each([
    [written({ sql: 'SELECT {a:raw}' }), 'write a placeholder as'],
    [written({ sql: "SELECT '{a}'", schema: taking('a') }), 'has no {a} outside quotes'],
    [{ ...written({ sql: 'SELECT 1' }), url: 'postgres://ops:pw@db.example/app' }, 'url: may not hold a password'],
  ])('names the fault in %j', (settings, fault) => expect(faultsIn(PostgresSettings, settings)).toContain(fault));
});

describe('temporal', () => {
  const faultOf = (tool) =>
    faultsIn(TemporalSettings, { tools: { it: { workflow: 'deploy', task_queue: 'team', ...tool } } });

  it("refuses every workflow of Launchgate's own, and Temporal's", () => {
    const exported = readFileSync(new URL('../../workflows/index.ts', import.meta.url), 'utf8').match(/(?<=\{ )\w+/g);
    expect(OWN_WORKFLOWS).toEqual(exported);
    for (const workflow of exported) expect(faultOf({ workflow: ` ${workflow}` })).toContain("is Launchgate's own");
    expect(faultOf({ task_queue: 'temporal-sys-per-ns-tq' })).toContain("is Temporal's own");
  });

  it('wants a place for each argument', () => {
    expect(faultOf({ schema: taking('a', 'b'), args: ['b'] })).toContain('must list each');
    expect(faultOf({ schema: taking('a', 'b'), args: ['b', 'a'] })).toBe('');
  });
});
