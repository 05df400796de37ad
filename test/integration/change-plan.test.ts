import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from '@jest/globals';
import { identify } from '../../src/platform/host/processes.js';
import { changeServer } from '../../tools/change/server.js';
import { callerOf } from '../support/one-server.js';
import { refusal, stepOf, unique } from '../support/plans.js';
import { dumpOf, fakeToken, TestRepository } from '../support/repositories.js';
import { runsOn } from '../support/runs.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const agent = {
  command: process.execPath,
  args: [fileURLToPath(new URL('../support/scripted-agent.js', import.meta.url))],
};
const check = { name: 'no TODO', command: 'sh', args: ['-c', 'touch left-by-check; ! grep -r TODO --include=*.js .'] };
const system = useSystem({
  config: {
    repositories: ['./repos'],
    mcpServers: { change: { settings: { agent, checks: [check], agent_env: { AGENT_KEY: 'a-key-of-the-agent' } } } },
  },
});
const { whenStep } = runsOn(system);

const FILES = { 'cart.js': 'const tax = 1;\nconst total = 2;\n', 'notes.md': 'Notes\n', '.gitignore': '*.local\n' };
const repository = (files = {}) => new TestRepository(system.path('repos'), { ...FILES, ...files });
const edit = (file, from, to) =>
  `\`\`\`diff\n--- a/${file}\n+++ b/${file}\n@@ -9,9 +9,9 @@\n-${from}\n+${to}\n\`\`\`\n`;
const create = (file) => `\`\`\`diff\n--- /dev/null\n+++ b/${file}\n@@\n+new\n\`\`\`\n`;
const TAX = edit('cart.js', 'const tax = 1;', 'const tax = 5;');
const outcomes = ({ items }) => items.map(({ outcome, files }) => [outcome, ...files]);
const isRunning = async (file) => (await identify(Number(readFileSync(file, 'utf8')))) !== undefined;

const planFor = ({ path }, change_plan) =>
  system.api.analyze({ capsule: 'change_plan_v1', answers: { repo_path: path, change_plan } });
const untilReview = async (plan) => stepOf(await whenStep(plan, 'review', 'waiting'), 'review').question;
const decide = async (plan, action) => {
  await system.api.resolve(plan, 'main.review', { action });
  return system.api.reach(plan);
};

describe('change_plan_v1', () => {
  it.concurrent('lands only after both approvals, shows its work on the way, and can be undone', async () => {
    const shop = repository();
    const [base, gate] = [shop.head(), system.path(unique('gate'))];
    shop.write({ 'notes.md': 'Half a thought\n' });
    const plan = await planFor(
      shop,
      `# Raise the tax\n\n## Tax\n\n${TAX}\n## Docs\n\nsay thinking\nwait ${gate}\nwrite TAX.md Five\n`,
    );
    expect([plan.status, shop.git('branch', '--list', 'launchgate/*')]).toEqual(['review', '']);

    await system.api.approve(plan);
    await system.api.when(plan, (now) => stepOf(now, 'apply').progress?.lines.includes('Item 2 of 2: thinking'));
    system.write(gate.slice(system.folder.length));
    const { prompt, show } = await untilReview(plan);
    expect(prompt).toBe(`2 of 2 items applied. 1 of 1 check passed. Merge ${show.commit} into main?`);
    expect(outcomes(show)).toEqual([
      ['applied', 'cart.js'],
      ['applied', 'TAX.md'],
    ]);
    expect([shop.head(), shop.git('status', '--porcelain'), shop.git('rev-parse', show.branch)]).toEqual([
      base,
      'M notes.md',
      show.commit,
    ]);
    const [artifact] = (await system.api.read(plan, '/artifacts')).items;
    expect([artifact.name, (await system.api.send('GET', artifact.url)).text]).toEqual(['change.diff', show.diff]);
    expect(show.diff).toContain('-const tax = 1;\n+const tax = 5;\n');

    const requester = await system.api.as('ana', ['requester']);
    expect(refusal(await requester.act(plan, 'steps/main.review/resolve', { action: 'continue' }))[0]).toBe(403);
    const { status, outputs } = await decide(plan, 'continue');
    expect([status, shop.head(), shop.read('TAX.md'), shop.read('notes.md')]).toEqual([
      'completed',
      show.commit,
      'Five\n',
      'Half a thought\n',
    ]);
    expect([
      shop.git('branch'),
      shop.git('worktree', 'list').split('\n').length,
      shop.git('ls-files', 'left-by-check'),
    ]).toEqual(['* main', 1, '']);
    expect(await system.api.get(`/v1/resources?uri=change://changes/${outputs.change_id}`)).toMatchObject({
      ...{ status: 'merged', plan_id: plan.plan_id, files: ['TAX.md', 'cart.js'], diff: show.diff, items: show.items },
    });

    expect((await system.api.run(await system.api.do(plan, 'undo'))).status).toBe('undone');
    expect([shop.git('diff', base, 'HEAD'), shop.git('rev-parse', 'HEAD^'), shop.read('notes.md')]).toEqual([
      '',
      show.commit,
      'Half a thought\n',
    ]);
  });

  it.concurrent(
    'says first that a check failed, stores no secret that it removes, and drops a refused commit',
    async () => {
      const token = fakeToken();
      const shop = repository({ 'key.js': `const key = '${token}';\n` });
      const base = shop.head();
      const plan = await system.api.approve(
        await planFor(shop, 'show key.js\nsay a-key-of-the-agent\nwrite key.js // TODO'),
      );
      const { prompt, show } = await untilReview(plan);
      expect(prompt).toMatch(
        /^CHECKS FAILED: no TODO\. 1 of 1 item applied\. 0 of 1 check passed\. The diff is shown with secrets masked/,
      );
      expect(show.checks).toEqual([
        { name: 'no TODO', passed: false, detail: 'it exited with 1', output: './key.js:// TODO' },
      ]);
      expect(show.diff).toContain("-const key = '[secret]';");
      expect(show.items[0].detail).toBe("const key = '[secret]';\n\n[secret]");
      expect([(await decide(plan, 'fail')).status, shop.head(), shop.git('branch')]).toEqual([
        'undone',
        base,
        '* main',
      ]);
      expect((await dumpOf(system.sql)) + system.log()).not.toContain(token.slice(4));
    },
  );
});

describe('the server', () => {
  const tools = (settings = {}) => {
    const context = {
      dataDir: system.path('own'),
      configFolder: system.folder,
      repositoriesOf: () => [system.path('repos')],
    };
    return callerOf(changeServer({ ...context, database: { query: system.sql } }), settings);
  };
  const apply = async (shop, change_plan, settings?, key = unique('key')) =>
    (await tools(settings))('apply', { key, repo_path: shop.path, change_plan });
  const merge = async ({ id, commit }) => (await tools())('merge', { change_id: id, commit });

  it('leaves an agent that a crash cut off to a person, whose retry ends its processes', async () => {
    const [shop, pid, gate] = [repository(), system.path('daemon.pid'), system.path('crash-gate')];
    const plan = await system.api.approve(await planFor(shop, `daemon ${pid}\nwait ${gate}\nwrite done.md Yes`));
    await until('the agent', () => existsSync(pid) && readFileSync(pid, 'utf8'));
    const first = Number(readFileSync(pid, 'utf8'));
    await system.restart({ signal: 'SIGKILL' });
    await whenStep(plan, 'apply', 'unknown');
    expect(Number(readFileSync(pid, 'utf8'))).toBe(first);

    await system.api.resolve(plan, 'main.apply', { action: 'retry' });
    await until('the second run', () => ![0, first].includes(Number(readFileSync(pid, 'utf8'))));
    expect(await identify(first)).toBeUndefined();
    system.write('crash-gate');
    expect(outcomes((await untilReview(plan)).show)).toEqual([['applied', 'done.md']]);
  });

  it('applies each diff whole or not at all, and says what prose it could not', async () => {
    const source = repository({
      'old name.txt': 'a\nb\nc\nd\n',
      'gone.txt': 'x\n',
      'run.sh': 'x\n',
      'dos.txt': 'a\r\nb\r\n',
    });
    symlinkSync(system.folder, `${source.path}/out`);
    const base = source.commit('Link');
    source.write({ 'old name.txt': null, 'né "w".txt': 'a\nb\nc\nd\ne', 'gone.txt': null, empty: '' });
    source.git('add', '--all');
    source.git('update-index', '--chmod=+x', 'run.sh');
    const byGit = source.git('diff', '--cached', '--find-renames');
    const tree = source.git('write-tree');
    source.git('reset', '--hard', base);
    expect(source.git('rev-parse', `${(await apply(source, byGit)).commit}^{tree}`)).toBe(tree);

    const plan = [
      `${TAX}${edit('notes.md', 'Other', 'x')}`,
      edit('dos.txt', 'b', 'c'),
      create('out/escaped'),
      'Tidy up',
    ];
    const change = await apply(source, plan.map((part, index) => `## Item ${index}\n\n${part}`).join('\n'));
    expect(outcomes(change)).toEqual([['failed'], ['applied', 'dos.txt'], ['failed'], ['not_applied']]);
    expect(change.items[0].detail).toBe('hunk 1 of notes.md does not match the file');
    expect(change.verdict).toBe('NOT APPLIED: item 1, 3, 4. 1 of 4 items applied. No checks are configured.');
    expect([change.diff.includes('+c\r\n'), change.diff.includes('tax'), existsSync(system.path('escaped'))]).toEqual([
      true,
      false,
      false,
    ]);
    await expect(apply(source, 'Tidy up')).rejects.toThrow(/changed nothing[^]*no coding agent is configured/);
  });

  it("gives the agent text and a bare environment, drops a failed one's work, and ends what it leaves", async () => {
    const [shop, left, stuck] = [repository(), system.path('left.pid'), system.path('stuck.pid')];
    const items = [
      `env env.txt\nwrite cart.js $(id) {prompt}\ncommit\ndaemon ${left}`,
      'write half.js x\nsay No luck\nexit 2',
      'say Fine',
    ];
    const change = await apply(shop, items.map((item) => `## Do\n\n${item}\n`).join('\n'), {
      agent: { ...agent, args: [...agent.args, '{prompt}'] },
      agent_env: { AGENT_KEY: 'x' },
    });
    expect(outcomes(change)).toEqual([['applied', 'cart.js', 'env.txt'], ['failed'], ['no_change']]);
    expect(change.items[1].detail).toBe('the agent exited with 2:\n    No luck');
    expect([shop.git('show', `${change.commit}:cart.js`), shop.git('rev-parse', `${change.commit}^`)]).toEqual([
      '$(id) {prompt}',
      shop.head(),
    ]);
    const names = shop.git('show', `${change.commit}:env.txt`).split('\n');
    expect(names.filter((name) => !/^(PATH|HOME|USER|LANG|LC_ALL|TZ|TMPDIR)$/.test(name))).toEqual(['AGENT_KEY']);
    expect(await isRunning(left)).toBe(false);

    const hanging = {
      command: 'sh',
      args: ['-c', `sleep 100 2>/dev/null & echo $! > ${stuck}; wait`],
      timeout_s: 0.5,
    };
    await expect(apply(shop, 'Think', { agent: hanging })).rejects.toThrow('no end after 0.5 s');
    expect(await isRunning(stuck)).toBe(false);
  });

  it('gives the same change for the same key, and finds it for a reconcile', async () => {
    const [shop, call] = [repository(), await tools()];
    expect((await call('find_change', { key: 'once' })).change).toBeNull();
    const { commit } = await apply(shop, TAX, {}, 'once');
    shop.commit('Move on');
    expect([
      (await apply(shop, TAX, {}, 'once')).commit,
      (await call('find_change', { key: 'once' })).change.commit,
    ]).toEqual([commit, commit]);
    await expect(apply(shop, create('x'), {}, 'once')).rejects.toThrow('Another change has the key');
    expect((await call('find_change', { key: 'once' }, { tenant: 'other' })).change).toBeNull();
  });

  it('merges exactly the reviewed commit, once, when both branches have moved', async () => {
    const shop = repository();
    const change = await apply(shop, TAX);
    const smuggled = shop.git('commit-tree', 'HEAD^{tree}', '-p', change.commit, '-m', 'Not reviewed');
    shop.git('branch', '--force', change.branch, smuggled);
    const tip = shop.commit('Meanwhile', { 'other.js': 'x\n' });
    shop.write({ 'notes.md': 'Staged\n' });
    shop.git('add', 'notes.md');
    await expect(merge({ ...change, commit: smuggled })).rejects.toThrow('The commit of this change is');
    const landed = [(await merge(change)).landed_as, (await merge(change)).landed_as];
    expect(landed).toEqual([shop.head(), shop.head()]);
    expect(shop.git('log', '-1', '--format=%P')).toBe(`${tip} ${change.commit}`);
    expect([shop.git('status', '--porcelain'), shop.git('rev-parse', change.branch)]).toEqual([
      'M  notes.md',
      smuggled,
    ]);
    expect(shop.read('cart.js')).toContain('tax = 5');
  });

  it.each([
    ['an edit', (shop) => shop.write({ 'cart.js': 'mine' }), 'uncommitted work in cart.js'],
    ['a deletion', (shop) => shop.write({ 'cart.js': null }), 'uncommitted work in cart.js'],
    ['an untracked file', (shop) => shop.write({ 'new.js': 'mine' }), 'uncommitted work in new.js'],
    ['an ignored file', (shop) => shop.write({ 'new.local': 'mine' }), 'new.local'],
    [
      'an edit on a moved branch',
      (shop) => [shop.commit('Move'), shop.write({ 'cart.js': 'mine' })],
      'uncommitted work',
    ],
    [
      'a conflict',
      (shop) => shop.commit('Differ', { 'cart.js': 'const tax = 9;\n' }),
      'conflicts with the change in cart.js',
    ],
    [
      'a rebase in another worktree',
      (shop) => {
        shop.git('switch', '--create', 'other');
        shop.git('worktree', 'add', `${shop.path}-linked`, 'main');
        shop.git('-C', `${shop.path}-linked`, '-c', 'sequence.editor=echo break >', 'rebase', '--interactive', 'HEAD');
      },
      'is being rebased',
    ],
    ['a rewritten branch', (shop) => shop.git('commit', '--amend', '-m', 'Reworded'), 'has been rewritten'],
  ])('touches nothing where %s is in the way', async (_, interfere, why) => {
    const shop = repository();
    const change = await apply(shop, TAX + create('new.js') + create('new.local'));
    interfere(shop);
    const state = () => [shop.head(), shop.git('status', '--porcelain', '--ignored'), shop.git('diff')];
    const before = state();
    await expect(merge(change)).rejects.toThrow(why);
    expect(state()).toEqual(before);
  });

  it('merges into its own branch when another is checked out by then', async () => {
    const shop = repository();
    const change = await apply(shop, TAX);
    shop.git('switch', '--create', 'other');
    await merge(change);
    expect([shop.git('rev-parse', 'main'), shop.read('cart.js')]).toEqual([change.commit, FILES['cart.js']]);
  });

  it("runs none of the repository's hooks, filters or drivers, and changes no file that needs one", async () => {
    const shop = repository();
    const isSprung = shop.setTraps();
    const change = await apply(shop, `## One\n\n${TAX}\n## Two\n\n${edit('x.dat', 'x', 'y')}`);
    expect(change.items[1].detail).toContain('x.dat would need a git filter');
    await merge(change);
    expect([shop.read('cart.js').includes('tax = 5'), isSprung()]).toEqual([true, false]);
  });
});
