import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { testCapsule } from '../../src/app/test-capsules.js';
import { reportOf } from '../../src/capsule-tests/report.js';

const scratch = mkdtempSync(join(tmpdir(), 'capsule-tests-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const SHOP = `
intake_schema:
  - { id: name, pattern: '^[a-z0-9.]+$', extract: { quoted: true } }
  - { id: region, type: select, options: lookups.regions, default: eu }
  - { id: password, type: secret, generate: true }
risks: [{ when: "answers.region == 'us'", text: Data leaves the EU. }]
not_before: "\${{ date_add(plan.created_at, '1d') }}"
lookups:
  regions: { tool: cloud.regions, value: result.names, otherwise: [eu] }
steps:
  - id: make
    tool: cloud.make
    with: { name: '\${{ answers.name }}', password: '\${{ answers.password }}' }
    sensitive: [key]
    reconcile: { tool: cloud.find, with: { name: '\${{ answers.name }}' }, done_when: has(result.id) }
    undo: { tool: cloud.drop, with: { id: '\${{ result.id }}' } }
  - { id: ready, tool: cloud.status, until: { when: result.up, every: 1m, within: 3m } }
  - { id: read, confirm: { prompt: Publish?, show: '\${{ steps.make.id }}' }, on_failure: undo }
  - id: page
    tool: cloud.page
    for_each: [home, about]
    with: { title: '\${{ item }}' }
    retry: { attempts: 2 }
    undo: { tool: cloud.unpage, with: { title: '\${{ item }}' } }
  - { id: abroad, tool: cloud.notify, when: "answers.region == 'us'" }
outputs:
  id: \${{ steps.make.id }}
  key: \${{ steps.make.key }}
`;

const SHARED = `
results:
  lookups.regions: { names: [eu, us] }
  make: { id: 'shop-\${{ args.name }}', key: k-123456 }
  cloud.status: { up: true }
tests:
  - name: it
    prompt: A shop "1.10"
    accept_defaults: true
`;

async function report(test, { capsule = SHOP, shared = SHARED, config = '' } = {}) {
  const home = mkdtempSync(join(scratch, 'shop-'));
  writeFileSync(join(home, 'shop.yaml'), capsule);
  writeFileSync(join(home, 'launchgate.yaml'), config);
  writeFileSync(join(home, 'shop.test.yaml'), shared + test.replace(/^/gm, '    '));
  return reportOf([await testCapsule(join(home, 'shop.test.yaml'))]).text.replaceAll(`${home}/`, '');
}

const PASSED = 'shop.test.yaml\n  ok    it\n1 test passed.';

describe('a test that passes', () => {
  it.each(
    Object.entries({
      'the whole run': `answers: { name: 1.10, region: US }
replies: { ready: [{ result: { up: false } }], page.1: [{ error: busy }] }
decisions: { read: continue }
expect:
  answers: { name: '1.10', region: us, password: '[secret]' }
  risks: [leaves the EU]
  not_before: { main: { $contains: '2026-01-02' } }
  confirms: { read: { show: shop-1.10 } }
  calls:
    - lookups.regions
    - { tool: cloud.make, with: { name: '1.10', password: generated-password } }
    - { step: ready, times: 2 }
    - { step: page.0, with: { title: home } }
    - { step: main.page.1, times: 2 }
    - abroad
  outputs: { id: shop-1.10, key: '[secret]' }`,
      'a lost answer that reconcile finds': `replies: { make: [lost] }
results: { make.reconcile: { id: found } }
expect:
  status: needs_attention
  calls: [lookups.regions, make, make.reconcile, ready]
  steps: { make: completed, read: waiting, page.0: pending, abroad: skipped }`,
      'a lost answer that reconcile does not find': `replies: { make: [lost] }
expect: { status: needs_attention, calls: [lookups.regions, make, make.reconcile, make, ready] }`,
      'a lost answer with no reconcile': `replies: { page.0: [lost] }
decisions: { read: continue }
expect: { status: needs_attention, steps: { page.0: unknown, page.1: completed }, errors: { page.0: outcome_unknown } }`,
      'a wait that runs out, and a person who skips it': `results: { ready: { up: false } }
decisions: { ready: skip, read: continue }
expect: { calls: { $contains: [{ step: ready, times: 4 }] }, errors: { ready: until_expired } }`,
      'a rollback': `decisions: { read: fail }
expect:
  status: undone
  undo_calls: [{ step: make, with: { id: shop-1.10 } }]
  steps: { make: undone, read: failed, page.0: cancelled }`,
      'an undo': `decisions: { read: continue }
undo: true
expect: { undo_calls: [page.1, page.0, make] }`,
      'a failed lookup': `replies: { lookups.regions: [{ error: no credentials }] }
expect: { problems: [no credentials] }`,
      'a server that is not configured': `unconfigured: [cloud]
expect: { problems: [there is no server "cloud"], answers: { region: eu }, calls: [] }`,
      'a refused answer': 'answers: { region: asia }\nexpect: { refused: { region: eu } }',
    }),
  )('with %s', async (_, test) => {
    expect(await report(test)).toBe(PASSED);
  });

  it('with open questions', async () => {
    const shared = SHARED.replace(/ +prompt.*\n.*\n/, '');
    expect(
      await report('expect: { questions: [name, { id: region, options: [eu, us], default: eu }] }', { shared }),
    ).toBe(PASSED);
  });

  it("by the configuration's word on a server, and the test file's", async () => {
    const capsule = 'steps: [{ id: a, tool: x.a }, { id: b, tool: x.b }, { id: c, tool: x.c, on_failure: continue }]';
    const config =
      'llm: { api_key: "${UNSET}" }\nmcpServers: { x: { command: never-run, fail_when: has(result.oops), tools: { a: { idempotent: true } } } }';
    const test = `replies: { a: [lost], b: [lost], c: [{ result: { oops: 1 } }] }
expect: { calls: [{ step: a, times: 2 }, { step: b, times: 2 }, c], steps: { c: failed } }`;
    const shared = 'tools: { x.b: { effect: read } }\ntests:\n  - name: it\n';
    expect(await report(test, { capsule, config, shared })).toBe(PASSED);
  });
});

it("the documentation's example passes", async () => {
  const [capsule, shared] = ['capsules', 'capsule-tests'].map(
    (page) => /```yaml\n([^]*?)```/.exec(readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8'))[1],
  );
  expect(await report('', { capsule, shared })).toMatch(/\n2 tests passed\.$/);
});

describe('a test that fails', () => {
  it.each([
    ['{ method: GET, path: "/a/{id}" }', /api.get would refuse its arguments: "id" is missing/],
    ['{ method: FETCH }', /the settings of "api" are wrong/],
  ])('by what the configuration declares, for %s', async (tool, message) => {
    const config = `mcpServers: { api: { built_in: http, settings: { base_url: "\${UNSET}", tools: { get: ${tool} } } } }`;
    const files = { capsule: 'steps: [{ id: a, tool: api.get }]', shared: 'tests:\n  - name: it\n', config };
    expect(await report('', files)).toMatch(message);
  });

  it('shows where, and what differs', async () => {
    const test = `decisions: { read: continue }
expect:
  calls: [lookups.regions, make, page.0, page.1, abroad, page.1]
  outputs: { id: other }`;
    expect((await report(test)).split('\n')).toEqual([
      'shop.test.yaml',
      '  FAIL  it',
      '        shop.test.yaml:12:7: calls (- expected, + actual)',
      expect.stringMatching(/^ {12}\{"step":"lookups.regions"/),
      expect.stringMatching(/^ {12}\{"step":"main.make"/),
      expect.stringMatching(/^ {10}\+ \{"step":"main.ready"/),
      expect.stringMatching(/^ {12}\{"step":"main.page.0"/),
      expect.stringMatching(/^ {12}\{"step":"main.page.1"/),
      expect.stringMatching(/^ {10}- \{"step":"main.abroad"/),
      expect.stringMatching(/^ {10}- \{"step":"main.page.1"/),
      '        shop.test.yaml:13:18: outputs.id (- expected, + actual)',
      '          - "other"',
      '          + "shop-1.10"',
      '0 tests passed, 1 failed.',
    ]);
  });

  it.each([
    ['', /- completed\n +\+ needs_attention\n +main.read waits for a decision/],
    [
      'replies: { page.0: [{ error: busy }] }\ndecisions: { read: continue }\nexpect: { calls: { $contains: [page.0] } }',
      /"times":2/,
    ],
    ['decisions: { read: [continue, fail] }', /main.read: 1 decision was never used/],
    ['decisions: { read: skip }', /main.read is waiting, so a person can only say: continue, fail/],
    ['decisions: { read: continue }\nresults: { make: { id: 1 } }', /the output key cannot be worked out/],
    ['replies: { mkae: [lost] }', /shop.test.yaml:10:16: .*no step, lookup or tool "mkae"; did you mean "make"/],
    ['expect: { output: {} }', /unknown key "output"; did you mean "outputs"/],
  ])('for %j', async (test, message) => {
    expect(await report(test)).toMatch(message);
  });

  it.each([
    ['{ text: x }', '{}', /memory.search would refuse its arguments: "query" is missing/],
    ['{ query: x }', '{ invented: 1 }', /none that memory.search could give: "invented" is unknown/],
  ])("by a built-in tool's own schemas, for %s and %s", async (args, result, message) => {
    const capsule = `steps: [{ id: a, tool: memory.search, with: ${args} }]`;
    expect(await report(`results: { a: ${result} }`, { capsule, shared: 'tests:\n  - name: it\n' })).toMatch(message);
  });
});
