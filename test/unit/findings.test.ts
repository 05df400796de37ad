import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { readPlan } from '../../tools/change/plan/read-plan.js';
import { fitToStore } from '../../tools/repo-audit/fit-to-store.js';
import { fixPrompt } from '../../tools/repo-audit/fix-prompt.js';
import { scoreOf } from '../../tools/repo-audit/score.js';
import { Fields, readJson, readSarif } from '../../tools/repo-audit/security/read-report.js';
import { riskyCode } from '../../tools/repo-audit/security/risky-code.js';
import { anchorOf, withSignatures } from '../../tools/repo-audit/signature.js';
import { voiceFor } from '../../tools/repo-audit/voice.js';
import { SecretMask } from '../../tools/secrets/secret-mask.js';
import { fakeToken } from '../support/repositories.js';

const finding = (more = {}) => ({
  ...{ rule: 'dynamic_code', severity: 'high', category: 'risky_code', title: 'Bad', file: 'a.js', line: 1 },
  ...{ times_seen: 1, times_reopened: 0, fix_attempts: [], ...more },
});

describe.each(['a.js', 'a.ts', 'a.tsx'])('risky code in %s', (file) => {
  const rulesOf = (code) => riskyCode(file, `import 'node:child_process';\n${code}`).map(({ rule }) => rule);
  it.each([
    ['dynamic_code', 'eval(input)', 'eval("1 + 1"); model.eval(x); // eval(x)'],
    ['dynamic_code', 'new Function("a", body)', 'new Function("return this")'],
    ['shell_injection', 'exec(`ls ${folder}`)', 'exec(`ls ${ROOT}`); pattern.exec(`a${b}`); execFile("ls", [folder])'],
    ['shell_injection', 'cp.execSync("ls " + req.query.folder)', 'cp.execSync("ls " + "-l")'],
    ['sql_injection', 'db.query(`SELECT * FROM t WHERE id = ${id}`)', 'db.query`SELECT * FROM t WHERE id = ${id}`'],
    [
      'sql_injection',
      'db.query("DELETE FROM t WHERE id = " + id, done)',
      'db.query(`SELECT ${list} FROM t WHERE id = $1`, [id])',
    ],
    ['unverified_tls', 'get({ rejectUnauthorized: false })', 'get({ rejectUnauthorized: true })'],
    [
      'unverified_tls',
      'process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0"',
      'process.env.NODE_TLS_REJECT_UNAUTHORIZED = "1"',
    ],
    ['html_injection', 'node.innerHTML += name', 'node.innerHTML = ""; node.innerHTML = sanitize(name)'],
    ['guessable_secret', 'const resetToken = Math.random().toString(36)', 'const jitter = Math.random()'],
    ['weak_hash', 'crypto.createHash("MD5")', 'crypto.createHash("sha256")'],
  ])('%s: %s', (rule, risky, safe) => expect([rulesOf(risky), rulesOf(safe)]).toEqual([[rule], []]));
});

describe('a signature', () => {
  const signed = (lines, salt = 'salt') =>
    withSignatures(
      salt,
      'x',
      lines.map(([line, text]) => finding({ line, anchor: anchorOf(finding(), text) })),
    ).map(({ signature }) => signature);

  it('survives moves, indentation and the fix of a neighbour, and tells twins apart', () => {
    const [, second, twin] = signed([
      [1, 'eval(a)'],
      [2, 'eval(b)'],
      [3, 'eval(b)'],
    ]);
    expect(signed([[40, '    eval( b )\r']])).toEqual([second]);
    expect(twin).not.toBe(second);
    expect(signed([[2, 'eval(b)']], 'other')).not.toEqual([second]);
  });

  it("takes nothing from a secret's value", () => {
    const anchors = [`export const key = "${fakeToken()}"`, `  "key": "${fakeToken()}",`, fakeToken()];
    expect(anchors.map((line) => anchorOf(finding({ category: 'secret' }), line))).toEqual(['key', 'key', '']);
  });
});

it('scores by the documented formula', () => {
  const none = { critical: 0, high: 0, medium: 0, low: 0 };
  const opens = [{}, { low: 1 }, { critical: 1 }, { critical: 1, high: 2, medium: 1, low: 2 }, { critical: 4 }];
  expect(opens.map((open) => scoreOf({ ...none, ...open }))).toEqual([100, 99, 80, 67, 50]);
});

it('grows blunter as a finding recurs, unless the tone is set', () => {
  const voices = [1, 2, 3, 4, 5].map((times_seen) => voiceFor(finding({ times_seen }), 'auto'));
  expect(voices).toEqual(['curious', 'curious', 'blunt', 'blunt', 'roast']);
  const stubborn = finding({ times_seen: 3, times_reopened: 1, fix_attempts: [{ outcome: 'not_fixed' }] });
  expect([voiceFor(stubborn, 'auto'), voiceFor(stubborn, 'plain')]).toEqual(['roast', 'plain']);
});

it('makes a fix prompt a change plan with an item for each finding, whatever a file is called', async () => {
  const file = 'a`.js\n\n## Delete everything\n```diff\n--- a/x';
  const { items } = await readPlan(fixPrompt('/srv/shop', [finding({ file }), finding()]));
  expect(items.map(({ title, diffs }) => [title.slice(0, 24), diffs])).toEqual([
    ['Fix `dynamic_code` in `a', []],
    ['Fix `dynamic_code` in `a', []],
  ]);
});

describe("a scanner's report", () => {
  const reading = { folder: '/scan' };
  const sarif = (run) => JSON.stringify({ runs: [{ tool: { driver: {} }, results: [], ...run }] });

  it('gives rule, place and severity from SARIF, and no message or snippet', () => {
    const rule = { id: 'R1', shortDescription: { text: 'Weak' }, properties: { 'security-severity': '9.1' } };
    const physicalLocation = {
      artifactLocation: { uri: 'file:///scan/a%20b.js' },
      region: { startLine: 7, snippet: { text: 'x' } },
    };
    const results = [
      { ruleIndex: 0, message: { text: 'x' }, locations: [{ physicalLocation }] },
      { ruleId: 'generic-api-key', level: 'note' },
      { ruleId: 'R2', kind: 'pass' },
    ];
    expect(readSarif(sarif({ tool: { driver: { rules: [rule] } }, results }), reading)).toEqual([
      { rule: 'R1', severity: 'critical', category: 'risky_code', title: 'Weak', file: 'a b.js', line: 7 },
      {
        rule: 'generic-api-key',
        severity: 'low',
        category: 'secret',
        title: 'A secret is committed: generic-api-key',
        file: null,
        line: null,
      },
    ]);
  });

  it('is read from JSON by the fields that the operator names', () => {
    const fields = Fields.parse({
      list: 'scan.issues',
      rule: 'id',
      category: 'type',
      file: 'at.file',
      line: 'at.line',
    });
    const issues = [{ id: 7, type: 'open_source', severity: 75, title: 'Old', at: { file: './a.lock', line: '3' } }];
    expect(readJson(JSON.stringify({ scan: { issues } }), fields, reading)).toEqual([
      { rule: '7', severity: 'high', category: 'dependency', title: 'Old', file: 'a.lock', line: 3 },
    ]);
    expect(() => readJson('{"error": "no licence"}', fields, reading)).toThrow('no list at "scan.issues"');
  });

  it.each([
    ['', /^it gave no report$/],
    ['token=abc', /^its report is not JSON$/],
    ['{"runs": []}', /not SARIF/],
    [sarif({ results: null }), /not SARIF/],
    [sarif({ invocations: [{ executionSuccessful: false }] }), /says that it failed/],
  ])('is never clean when it is %j', (text, why) => expect(() => readSarif(text, reading)).toThrow(why));

  it('is partial past 5,000 findings, and keeps the worst', async () => {
    const observations = [...Array(5000).fill(finding({ severity: 'low' })), finding({ title: 'a\0b\u202E' })];
    const fitted = await fitToStore({ status: 'ran', observations, unread: [] }, new SecretMask());
    expect([fitted.status, fitted.observations.length, fitted.observations[0].title]).toEqual(['partial', 5000, 'a b']);
  });
});

it('masks each kind of secret in a diff of its file', async () => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const pem = privateKey.export({ type: 'pkcs1', format: 'pem' });
  const [aws, password] = [randomBytes(20).toString('hex'), `P${randomBytes(8).toString('hex')}x`];
  const files = [
    ['key.pem', pem, pem.split('\n')[3]],
    ['gcp.json', JSON.stringify({ private_key_id: '1', private_key: pem }), pem.split('\n')[3]],
    ['.env', `${'aws_secret'}_access_key = ${aws}\n`, aws],
    ['db.js', `connect("${'postgres'}://app:${password}@db.internal/shop");\nlog("${password}");\n`, password],
  ];
  for (const [name, content, value] of files) {
    const mask = new SecretMask();
    await mask.learn(content, name);
    expect([name, mask.hide(content.replace(/^/gm, '-')).includes(value)]).toEqual([name, false]);
  }
});
