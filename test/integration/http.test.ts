import { describe, expect, it } from '@jest/globals';
import { Api } from '../support/api.js';
import { inline, refusal, step } from '../support/plans.js';
import { useSystem } from '../support/system.js';

const system = useSystem({ worker: false });
const analyze = (body, headers?) =>
  system.api.send('POST', '/v1/projects/analyze', typeof body === 'string' ? body : { prompt: 'x', ...body }, headers);
const stored = async () => (await system.sql('SELECT count(*) FROM project_plans'))[0].count;

describe('a request past a limit, or malformed, is refused and stores nothing', () => {
  const range = (length) => Array.from({ length }, (_, at) => at);
  const looping = (for_each, args = {}) => inline(step('a', 'echo', args, { for_each }));
  const withAnswer = (question, answer, steps = []) => ({
    definition: { intake_schema: [{ id: 'q', ...question }], steps },
    answers: { q: answer },
  });

  it.each([
    ['a body over 1 MiB', { metadata: { a: 'x'.repeat(1_050_000) } }, 413, 'too_large', '1 MiB'],
    [
      'broken JSON',
      '{"prompt": "x", "answers": {"token": hunter2}}',
      400,
      'invalid_request',
      /^The request body is not valid JSON[^h]*$/,
    ],
    ['a list for a body', '[]', 400, 'invalid_request', 'must be a map'],
    [
      '65 levels of JSON',
      `{"prompt":"x","metadata":{"a":${'['.repeat(63)}${']'.repeat(63)}}}`,
      400,
      'invalid_request',
      '64 levels',
    ],
    ['100,000 levels of JSON', `${'['.repeat(1e5)}${']'.repeat(1e5)}`, 400, 'invalid_request', '64 levels'],
    ['a long prompt', { prompt: 'x'.repeat(20_001) }, 400, 'invalid_request', 'prompt: may have at most 20000'],
    ['a blank prompt', { prompt: ' ' }, 400, 'invalid_request', 'prompt: say what you want'],
    ['NUL', { prompt: 'a\0b' }, 400, 'invalid_request', 'prompt: holds a NUL'],
    ['half a surrogate pair', { answers: { q: '\ud800' } }, 400, 'invalid_request', 'answers.q: holds'],
    ['a misspelt field', { answer: {} }, 400, 'invalid_request', 'did you mean "answers"?'],
    ['an unknown capsule', { capsule: 'website_build' }, 422, 'unknown_capsule', 'did you mean "website_build_v1"?'],
    [
      'a wrong definition',
      inline(step('a', 'echo', { a: '${{ answers.q }}' })),
      422,
      'invalid_definition',
      'definition.steps.0.with.a: unknown question',
    ],
    [
      'a forged marker in a definition',
      inline(step('a', 'echo', { a: { $later: 'x' } })),
      422,
      'invalid_definition',
      'reserved',
    ],
    [
      'a forged marker in an answer',
      withAnswer({ type: 'secret' }, { $secret: 'sec_1' }),
      422,
      'invalid_answers',
      'reserved',
    ],
    ['5,001 steps', looping(range(5001)), 422, 'limit_exceeded', '5000 steps'],
    ['a manifest over 16 MiB', looping(range(2000), { text: 'x'.repeat(10_000) }), 422, 'limit_exceeded', '16 MiB'],
    ['a manifest of gigabytes', looping(range(5000), { text: 'x'.repeat(900_000) }), 422, 'limit_exceeded', 'too much'],
    [
      'an answer that fails a slow pattern',
      withAnswer({ pattern: '^([a-z0-9]+-?)+$' }, `${'a'.repeat(59)}!`),
      422,
      'invalid_answers',
      'q: must match',
    ],
    [
      'an expression that doubles a text 28 times',
      withAnswer({}, 'ab', [step('a', 'echo', { a: `\${{ [answers.q]${'.map(s, s + s)'.repeat(28)} }}` })]),
      ...[422, 'limit_exceeded', 'too much work'],
    ],
  ])('%s', async (_, body, status, code, detail) => {
    const before = await stored();
    const reply = await analyze(body);
    expect([...refusal(reply), reply.headers.get('content-type')]).toEqual([
      status,
      code,
      'application/problem+json; charset=utf-8',
    ]);
    expect(reply.body.detail).toMatch(detail);
    expect(await stored()).toBe(before);
  });

  it.each([
    ['/v1/projects?limit=1001', 400],
    ['/v1/projects?cursor=nonsense', 400],
    ['/v1/projects?status=done', 400],
    ['/v1/projects?q=%00', 400],
    ['/v1/projects/%E0%A4%A', 400],
    ['/v1/projects/00000000-0000-4000-8000-000000000000', 404],
    ['/v1/nothing', 404],
  ])('GET %s', async (path, status) => {
    expect((await system.api.send('GET', path)).body).toMatchObject({
      status,
      code: expect.any(String),
      detail: expect.any(String),
    });
  });
});

describe('analyze', () => {
  it('makes one plan for one Idempotency-Key, even at once, and refuses another body', async () => {
    const headers = { 'idempotency-key': 'once' };
    const replies = await Promise.all(Array.from({ length: 8 }, () => analyze({ prompt: 'same' }, headers)));
    expect(new Set(replies.map(({ status, body }) => `${status} ${body.plan_id}`))).toEqual(
      new Set([`201 ${replies[0].body.plan_id}`]),
    );
    expect(refusal(await analyze({ prompt: 'other' }, headers))).toEqual([422, 'idempotency_conflict']);
    const other = await system.api.as('other', ['requester']);
    expect((await other.ok('POST', '/v1/projects/analyze', { prompt: 'same' }, headers)).plan_id).not.toBe(
      replies[0].body.plan_id,
    );
  });

  it("joins the caller's trace", async () => {
    const { body } = await analyze({}, { traceparent: `00-${'ab'.repeat(16)}-${'cd'.repeat(8)}-01` });
    expect([body.trace_id, (await system.api.events(body))[0].trace_id]).toEqual(['ab'.repeat(16), 'ab'.repeat(16)]);
  });
});

it('lists plans page by page, and takes a filter as text', async () => {
  const api = await system.api.as('lister', ['requester'], { tenant: 'lists' });
  const plans = [];
  for (const prompt of ['100% sure', 'unsure', "it's", 'fourth', 'fifth']) plans.unshift(await api.analyze({ prompt }));
  await api.do(plans[0], 'cancel');
  const prompts = async (query) => (await api.all(`/v1/projects?limit=2&${query}`)).map(({ prompt }) => prompt);
  expect(await prompts('requester=lister')).toEqual(plans.map(({ prompt }) => prompt));
  expect([await prompts('q=%25'), await prompts("q=IT'S"), await prompts('status=cancelled')]).toEqual([
    ['100% sure'],
    ["it's"],
    ['fifth'],
  ]);
  expect([await prompts('q=f_fth'), await prompts('q=f%5Cifth'), await prompts('q=IFT')]).toEqual([[], [], ['fifth']]);
});

describe('with no key', () => {
  const open = () => new Api(system.api.url);

  it('health and readiness answer', async () => {
    expect([await open().get('/healthz'), await open().get('/readyz')]).toMatchObject([
      { status: 'ok' },
      { database: 'up' },
    ]);
  });

  it('the OpenAPI document describes requests and answers, and its references resolve', async () => {
    const { text, body: document } = await open().send('GET', '/openapi.json');
    const { requestBody, responses } = document.paths['/v1/projects/analyze'].post;
    expect(requestBody.content['application/json'].schema.required).toEqual(['prompt']);
    expect(JSON.stringify(responses[201])).toContain('#/components/schemas/ProjectPlan');
    const missing = [...text.matchAll(/"\$ref":"([^"]+)"/g)].filter(
      ([, path]) => !document.components.schemas[path.replace('#/components/schemas/', '')],
    );
    expect(missing).toEqual([]);
    expect((await open().send('GET', '/docs')).text).toContain('<title>Launchgate API</title>');
  });
});
