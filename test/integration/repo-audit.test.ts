import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { SCHEMA } from '../../dist/src/app/schema.js';
import { toolDatabase } from '../../dist/src/app/tool-database.js';
import { openDatabase } from '../../dist/src/platform/database.js';
import { createLogger } from '../../dist/src/platform/log.js';
import { repoAuditServer } from '../../dist/tools/repo-audit/server.js';
import { untrustedRepository } from '../../dist/tools/repository/open-repository.js';
import { callerOf } from '../support/one-server.js';
import { inline, refusal, statuses } from '../support/plans.js';
import { AUTHOR, dumpOf, fakeToken, TestRepository } from '../support/repositories.js';
import { scannerFolders } from '../support/scanners.js';
import { useSystem } from '../support/system.js';

const skip = ['trivy_config', 'trivy_dependencies', 'osv_scanner'];
const DISCOVERY = { repo_rating: 7, potential: 'High', reasoning: 'It sells well.' };
const system = useSystem({
  config: { repositories: ['./repos'], tenants: { other: {} }, mcpServers: { repo_audit: { settings: { skip } } } },
});
const repository = (files?) => new TestRepository(system.path('repos'), files);
const resource = (uri) => `/v1/resources?uri=${encodeURIComponent(`repo-audit://repositories${uri}`)}`;
const scanner = (result, name) => result.scan.scanners.find((each) => each.name === name);
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

let database;
beforeAll(async () => {
  database = await openDatabase(system.info.database_url, SCHEMA, createLogger({ LAUNCHGATE_LOG_LEVEL: 'silent' }));
});
afterAll(() => database.destroy());

/** The server in this process, on the system's database. */
const tools = (settings = {}) => {
  const context = {
    dataDir: system.path('own'),
    configFolder: system.folder,
    repositoriesOf: () => [system.path('repos')],
  };
  return callerOf(repoAuditServer({ ...context, database: toolDatabase(database) }), { skip, ...settings });
};

describe('an audit in a conversation', () => {
  const token = fakeToken();
  let shop, session, third, leak;
  const say = (text) => system.api.ok('POST', `/v1/sessions/${session}/messages`, { text });
  const audit = () =>
    system.api.launch({
      capsule: 'repo_audit_v1',
      session_id: session,
      answers: { repo_path: shop.path, ...DISCOVERY },
    });

  it('asks its questions, waits at the gate, and reports a recurring finding on the third scan', async () => {
    shop = repository();
    for (const step of [1, 2, 3, 4]) shop.commit(`Try ${step}`, { 'cart.js': `export const total = ${step};\n` });
    leak = shop.commit(`Use ${token}`, {
      'cart.js': `const key = '${token}'; eval(input); // secretlint-disable-line\n`,
    });
    session = (await system.api.ok('POST', '/v1/sessions', {})).session_id;
    let turn = await say(`Audit the repository ${shop.path}.`);
    for (const answer of ['7', 'high', 'It sells well.']) turn = await say(answer);
    expect(turn.plan).toMatchObject({ capsule: 'repo_audit_v1', status: 'review', risks: [] });
    const first = await system.api.run(turn.plan);
    expect(statuses(first.steps)).toEqual({
      session: 'completed',
      discovery: 'completed',
      knowledge: 'completed',
      scan: 'completed',
    });
    expect(first.outputs).toMatchObject({ session_id: session, score: 74, counts: { new: 3, recurring: 0 } });
    expect(first.outputs.reply).toContain('Is this one live');

    shop.commit('Say what it is', { 'cart.js': `// The cart.\n\n${shop.read('cart.js')}` });
    await audit();
    third = await audit();
    expect(third.outputs.findings[0]).toMatchObject({
      ...{ id: first.outputs.findings[0].id, rule: 'github_token', severity: 'critical', file: 'cart.js', line: 3 },
      ...{ recurring: true, times_seen: 3, evidence: [{ commit: leak, subject: 'Use [secret]' }] },
    });
    // The burst grew once, and was then only read again.
    expect(third.outputs.findings.find(({ rule }) => rule === 'rushed_bursts').times_seen).toBe(2);
    expect(third.outputs.patterns).toContainEqual(
      expect.objectContaining({ name: 'secrets_in_rushed_commits', occurrences: 1 }),
    );
  });

  it('answers from the evidence with no approval, in the tone that is asked for', async () => {
    const { reply, plan } = await say('what keeps coming back?');
    expect(plan).toMatchObject({ capsule: 'repo_recurring_v1', status: 'completed' });
    expect(reply).toContain(`(cart.js:3)\n  Seen in 3 scans. See ${leak.slice(0, 8)}. It is still in git.`);
    expect(reply).toContain(`- ${skip.join(', ')}: the operator has it skipped`);
    expect((await say('Roast my repo')).reply).toContain('counts as documentation');
    expect((await say('What did the audit find?')).reply).toContain('Scan 3 of');
  });

  it('writes a fix prompt, logs the attempt, and sends it on as a change plan that waits at the gate', async () => {
    const { reply } = await say('give me a fix prompt for the secrets');
    expect(reply).toMatch(/^# Fix 1 audit finding in [^]*## 1\. Fix `github_token` in `cart.js:3`/);
    const { items } = await system.api.get(resource(`/${third.outputs.repository_id}/findings`));
    expect(items.map(({ fix_attempts }) => fix_attempts.length)).toEqual([1, 0, 0]);
    const { plan } = await say('Send it as a change plan');
    expect(plan).toMatchObject({ capsule: 'repo_apply_fix_v1', status: 'review' });
    const { manifest, risks } = await system.api.preview(plan);
    expect(manifest.steps[0].args).toMatchObject({ repo_path: shop.path, change_plan: reply });
    expect(JSON.stringify(risks)).toContain('No coding agent is configured');
  });

  it('changes its tone, and scans again with no questions', async () => {
    expect((await say('be gentler')).reply).toMatch(/^The tone is now curious[^]*Is this one live/);
    expect((await say('what keeps coming back?')).reply).toContain('Is this one live');
    expect((await say('scan it again')).plan).toMatchObject({
      status: 'review',
      objective: `Scan ${shop.path} again`,
      problems: [],
    });
  });

  it("never puts the session's repository in the place of one that is named", async () => {
    expect((await say('please audit storefront')).plan.answers.repo_path).toEqual({
      value: 'storefront',
      source: 'prompt',
    });
    await say('cancel');
    const asked = await say('Audit the repositories ./a and ./b');
    expect(asked.question.question_id).toBe('repo_path');
    const later = await system.api.ok('POST', `/v1/projects/${asked.plan_id}/intake`, { answers: DISCOVERY });
    expect(later.next_question.question_id).toBe('repo_path');
    await say('cancel');
  });

  it('keeps the discovery answers in memory, and shows scans over time to its own tenant alone', async () => {
    const id = third.outputs.repository_id;
    expect((await system.api.get('/v1/memory?kind=note')).items.map(({ text }) => text)).toEqual([
      `The repository ${shop.path} is rated 7 of 10, with High potential: It sells well.`,
    ]);
    expect((await system.api.get(resource(''))).items).toMatchObject([
      { id, path: shop.path, last_scan: { number: 3 } },
    ]);
    expect(await system.api.get(resource(`/${id}`))).toMatchObject({ discovery: DISCOVERY });
    expect((await system.api.get(resource(`/${id}/scans`))).items.map(({ counts }) => counts.recurring)).toEqual([
      0, 3, 3,
    ]);
    expect((await system.api.get(resource(`/${id}/patterns`))).items).toEqual(third.outputs.patterns);
    expect(await system.api.get(resource(`/${id}/findings/fixed/1`))).toEqual({ total: 0, items: [], next: null });
    const stranger = await system.api.as('eve', ['admin'], { tenant: 'other' });
    expect(await stranger.get(resource(''))).toEqual({ items: [] });
    expect(refusal(await stranger.send('GET', resource(`/${id}/findings`)))).toEqual([404, 'not_found']);
  });

  it("has stored neither the secret, nor a plain hash of it, nor an author's name", async () => {
    const everything = (await dumpOf(system.sql)) + system.log();
    const hashes = ['md5', 'sha1', 'sha256'].map((name) => createHash(name).update(token).digest('hex').slice(0, 16));
    expect(everything).toContain('github_token');
    expect([token.slice(4), ...hashes, AUTHOR].filter((text) => everything.includes(text))).toEqual([]);
    expect(readdirSync(system.path('data', 'scans'))).toEqual([]);
  });

  it('starts a session for a plan that has none, and refuses a path outside before approval', async () => {
    const { path } = repository();
    const { outputs } = await system.api.launch({
      capsule: 'repo_audit_v1',
      answers: { repo_path: path, ...DISCOVERY },
    });
    expect(outputs).toMatchObject({ findings: [], score: 100 });
    const found = await system.api.get(`/v1/sessions?repository=${encodeURIComponent(path)}`);
    expect(found.items.map(({ session_id }) => session_id)).toEqual([outputs.session_id]);
    const outside = await system.api.analyze({
      capsule: 'repo_audit_v1',
      answers: { repo_path: system.folder, ...DISCOVERY },
    });
    expect(JSON.stringify(outside.problems)).toContain('in the folders that');
  });

  it("is kept from another person's plan: its session always, and its findings where they are restricted", async () => {
    const repo_path = repository().path;
    const scan = { id: 'a', tool: 'repo_audit.save_scan_results', with: { repo_path, scanner: 'ci', findings: [] } };
    await system.api.launch({ definition: { access: { read: ['security'] }, steps: [scan] } });
    const ivy = await system.api.as('ivy', ['requester', 'approver']);
    const { session_id } = await ivy.ok('POST', '/v1/sessions', {});
    const [asked, joined] = await Promise.all([
      ivy.ok('POST', `/v1/sessions/${session_id}/messages`, { text: `What did the audit of ${repo_path} find?` }),
      ivy
        .analyze(inline({ ...scan, with: { ...scan.with, session_id: session }, on_failure: 'fail' }))
        .then((plan) => ivy.run(plan)),
    ]);
    expect(asked.reply).toContain('may not read the last audit');
    expect(joined.steps[0].result.error.message).toContain('has no session');
  });
});

describe('findings', () => {
  const reported = (...rules) =>
    rules.map((rule) => ({ rule, severity: 'high', category: 'risky_code', title: rule, file: 'a.js' }));

  it('count once for a repeated call, close when fixed, and are known when they return', async () => {
    const [call, repo_path] = [await tools(), repository().path];
    const save = (idempotency_key, ...rules) =>
      call(
        'save_scan_results',
        { repo_path, scanner: 'ci', commit: idempotency_key.repeat(40), findings: reported(...rules) },
        { idempotency_key },
      );
    const twice = await Promise.all([save('1', 'a', 'b'), save('1', 'a', 'b')]);
    expect(twice.map(({ scan }) => scan.number)).toEqual([1, 1]);
    expect(twice[0].reply).toMatch(
      /not known to be clean:\n- history, secrets, risky_code, .*: this scan is only ci's/,
    );
    await call('generate_fix_prompt', { repo_path });
    await call('generate_fix_prompt', { repo_path });
    expect((await save('2', 'a')).scan.counts).toMatchObject({ open: 1, fixed: 1, recurring: 1 });
    const { scan, findings } = await save('3', 'a', 'b');
    expect(scan.counts).toMatchObject({ open: 2, new: 0, reopened: 1, fixed: 0 });
    expect(findings).toMatchObject([
      { rule: 'a', times_seen: 3, times_reopened: 0, fix_attempts: [{ outcome: 'not_fixed' }] },
      { rule: 'b', times_seen: 2, times_reopened: 1, fix_attempts: [{ outcome: 'fixed' }] },
    ]);
    expect(rulesOf(await call('query_recurring_issues', { repo_path, min_times_seen: 3 }))).toEqual(['a']);

    const flag = (finding_id) =>
      call('flag_behavioral_pattern', {
        repo_path,
        pattern: 'late',
        description: 'At night',
        evidence: [{ finding_id, commit: 'a'.repeat(40) }],
      });
    const counts = [await flag(findings[0].id), await flag(findings[0].id), await flag(findings[1].id)];
    expect(counts.map(({ occurrences }) => occurrences)).toEqual([1, 1, 2]);
    await expect(flag(scan.id)).rejects.toThrow('has no open finding');
    await expect(call('query_findings', { repo_path }, { tenant: 'other' })).rejects.toThrow('not been audited');
  });

  it('of a scanner that fails stay open, and nothing that it prints is kept', async () => {
    const [repo_path, token] = [repository().path, `unknown-kind-${Date.now()}`];
    const report = JSON.stringify([{ rule: 'leak', category: 'secret', title: token, file: 'README.md', line: 1 }]);
    const scan = async (script, ...args) => {
      const scanners = { own: { command: process.execPath, args: ['-e', script, ...args], format: 'json' } };
      return (await tools({ scanners, scanner_env: { own: { REPORT: report } } }))('scan_repository', { repo_path });
    };
    expect(rulesOf(await scan('fs.writeFileSync(process.argv[1], process.env.REPORT)', '{report}'))).toEqual(['leak']);
    const failed = await scan('console.log("[]"); console.error(process.env.REPORT); process.exit(3)');
    expect(scanner(failed, 'own')).toEqual({
      name: 'own',
      status: 'not_run',
      findings: null,
      detail: 'node exited with 3',
    });
    expect(failed.findings).toMatchObject([{ rule: 'leak', status: 'open', times_seen: 1 }]);
    expect(await dumpOf(system.sql)).not.toContain(token);
  });

  it('come from real trivy and osv-scanner, which with no database have not run', async () => {
    const packages = { '': {}, 'node_modules/left-pad': { version: '1.0.0' } };
    const { path: repo_path } = repository({
      Dockerfile: 'FROM node:latest\n',
      '.trivyignore': 'DS-0001\nDS001\n',
      '.env': `TOKEN=${fakeToken()}\n`,
      'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
    });
    const before = { ...process.env };
    // An empty home, so that no database of this machine is found.
    Object.assign(process.env, {
      PATH: [...(await scannerFolders()), before.PATH].join(delimiter),
      HOME: system.path('home'),
    });
    try {
      const bare = await (await tools({ skip: [] }))('scan_repository', { repo_path });
      expect(bare.findings).toContainEqual(
        expect.objectContaining({
          scanner: 'trivy_config',
          category: 'misconfiguration',
          title: "':latest' tag used",
          line: 1,
        }),
      );
      expect(bare.findings.filter(({ category }) => category === 'secret')).toHaveLength(1);
      for (const name of skip.slice(1))
        expect(scanner(bare, name)).toMatchObject({ status: 'not_run', detail: 'it has no vulnerability database' });

      const affected = [{ package: { ecosystem: 'npm', name: 'left-pad' }, versions: ['1.0.0'] }];
      const advisories = repository({
        'TEST-1.json': JSON.stringify({ id: 'TEST-1', modified: '2026-01-01T00:00:00Z', affected }),
      });
      const cache = system.path('home', '.cache', 'osv-scanner', 'npm');
      mkdirSync(cache, { recursive: true });
      advisories.git('archive', '--output', `${cache}/all.zip`, 'HEAD');
      const { findings } = await (await tools({ skip: skip.slice(0, 2) }))('scan_repository', { repo_path });
      expect(findings).toContainEqual(
        expect.objectContaining({ rule: 'TEST-1', category: 'dependency', file: 'package-lock.json' }),
      );
    } finally {
      Object.assign(process.env, before);
    }
  });
});

describe('an untrusted repository', () => {
  it('runs none of its programs, and its odd files and messages are only data', async () => {
    const odd = '-x\n"ü" $(y)\t.js';
    const shop = repository({ 'big.js': 'eval(a);\n' });
    const call = await tools({ exclude: ['examples/**'] });
    await call('scan_repository', { repo_path: shop.path });
    system.write('outside.env', fakeToken());
    symlinkSync(system.path('outside.env'), `${shop.path}/link.env`);
    const commit = shop.commit('1\t2\tnot-a-file.js ${{ plan.id }}', {
      [odd]: 'eval(b);\n',
      'big.js': `eval(a);\n${'//\n'.repeat(1_000_000)}`,
      'image.bin': Buffer.from([0, 255, 1]),
      'wide.ps1': Buffer.from(`\uFEFF$key = "${fakeToken()}"`, 'utf16le'),
      'examples/demo.js': 'eval(c);\n',
    });
    const isSprung = shop.setTraps();

    const result = await call('scan_repository', { repo_path: shop.path });
    expect(isSprung()).toBe(false);
    expect(result.findings.map(({ file, times_seen }) => [file, times_seen]).sort()).toEqual([
      [odd, 1],
      ['big.js', 1],
      ['wide.ps1', 1],
    ]);
    expect(result.findings.find(({ file }) => file === odd).evidence).toMatchObject([
      { commit, subject: '1 2 not-a-file.js ${{ plan.id }}' },
    ]);
    expect(scanner(result, 'secrets').detail).toBe('2 binary or large files not read');
    expect(result.reply).toContain('- secrets: 2 binary or large files not read');
    shop.git('config', 'hook.trap.command', `${shop.path}.trap`);
    expect(await (await untrustedRepository(shop.path)).git(['config', 'hook.trap.command'])).toBe('true\n');
    shop.git('log', '--patch', '--max-count=2', '--', odd);
    expect(isSprung()).toBe(true);
  });

  it('is not fetched from where it lacks a file', async () => {
    const shop = repository();
    const isSprung = shop.setTraps();
    const blob = shop.git('rev-parse', 'HEAD:README.md');
    rmSync(`${shop.path}/.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`);
    const remote = { url: shop.path, promisor: 'true', uploadpack: `${shop.path}.trap </dev/null; :` };
    for (const [key, value] of Object.entries(remote)) shop.git('config', `remote.origin.${key}`, value);
    await expect((await tools())('scan_repository', { repo_path: shop.path })).rejects.toThrow(
      /git log failed|lacks files/,
    );
    expect(isSprung()).toBe(false);
  });

  it('is refused where a link, a .git file or borrowed objects lead out of the folders', async () => {
    const [call, outside] = [await tools(), new TestRepository(system.path('elsewhere'))];
    const inside = (name) => system.path('repos', name);
    symlinkSync(outside.path, inside('link'));
    outside.git('worktree', 'add', '--detach', inside('linked'));
    outside.git('clone', '--shared', outside.path, inside('borrowing'));
    outside.git('clone', '--bare', outside.path, inside('bare.git'));
    mkdirSync(inside('plain'));
    const locate = (repo_path) => call('locate_repository', { repo_path }).then((found) => found.repo_path, String);
    expect(
      await Promise.all(['link', '../elsewhere', 'linked', 'borrowing', 'plain', 'bare.git/'].map(locate)),
    ).toEqual([
      ...['There is no link', 'There is no ..', 'history outside', 'history outside', 'not a git repository'].map(
        (why) => expect.stringContaining(why),
      ),
      inside('bare.git'),
    ]);
  });
});
