import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { digestOf } from '../../src/domain/digest.js';
import { freePort } from '../../src/platform/host/ports.js';
import { BIN } from '../../src/platform/package-root.js';
import { inline, step, undoable } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { KEYS, Terminal } from '../support/terminal.js';

const order = `
description: Orders a widget.
intake_schema:
  - { id: name, prompt: What is it called? }
  - { id: size, prompt: Which size?, type: select, options: [small, large], default: small }
  - { id: count, prompt: How many?, type: number, min: 1, default: 1 }
  - { id: extras, prompt: Which extras?, type: multi_select, options: [bell, whistle], default: [] }
  - { id: rush, prompt: In a rush?, type: boolean, default: false }
  - { id: code, prompt: The order code?, type: secret, required: false }
steps:
  - id: make
    tool: widgets.make
    with:
      name: \${{ answers.name }}
      order: ['\${{ answers.size }}', '\${{ answers.count }}', '\${{ answers.extras }}', '\${{ answers.rush }}']
      code: \${{ answers.code }}
    undo: { tool: widgets.drop, with: { name: '\${{ result.id }}' } }
outputs: { id: '\${{ steps.make.id }}', code: '\${{ answers.code }}' }
`;
const system = useSystem({
  capsules: { 'order.yaml': order },
  config: { tenants: { strict: { policy: { approvals: 2, self_approval: false } } } },
});

const envOf = ({ url, key } = system.api) => ({ LAUNCHGATE_URL: url, LAUNCHGATE_KEY: key });
const inTerminal = (args, env = {}) => new Terminal([process.execPath, BIN, ...args], { ...envOf(), ...env });

function cli(args, { api = undefined, input = '' } = {}) {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [BIN, ...args],
      { env: envOf(api), cwd: system.folder },
      (_, stdout, stderr) =>
        resolve({
          code: child.exitCode,
          stdout,
          stderr,
          json: args.includes('--json') && stdout && JSON.parse(stdout),
        }),
    );
    child.stdin.end(input);
  });
}
const planIn = (text) => system.api.read({ plan_id: /plan ([0-9a-f-]{36})/.exec(text)[1] });
const { enter, down, left, space, interrupt } = KEYS;

describe('in a terminal', () => {
  it.concurrent('asks each question, corrects in place, changes an answer, approves and follows', async () => {
    const terminal = inTerminal(['new', 'a widget', '--capsule', 'order']);
    await terminal.on('What is it called?', 'Nord', enter);
    await terminal.on('Which size?', down, enter);
    await terminal.on('How many?', 'lots', enter);
    await terminal.on('number');
    await terminal.on('How many?', enter);
    await terminal.on('Which extras?', down, space, enter);
    await terminal.on('In a rush?', left, enter);
    await terminal.on('The order code?', 'hush-hush-1', enter);
    await terminal.on('+ main.make: widgets.make');
    await terminal.on('What now?', down, down, enter);
    await terminal.on('Which answer?', enter);
    await terminal.on('Nord', 'L\'Atelier "Sud"', enter);
    await terminal.on('Digest:');
    expect(system.calls(await planIn(terminal.text))).toEqual([]);
    await terminal.on('What now?', down, enter);

    expect(await terminal.exited).toBe(0);
    expect(system.calls(await planIn(terminal.text)).map(({ args }) => args)).toEqual([
      { name: 'L\'Atelier "Sud"', order: ['large', 1, ['whistle'], true], code: 'hush-hush-1' },
    ]);
    expect(terminal.text).toContain('id: w-L\'Atelier "Sud"');
    expect(terminal.text).not.toContain('hush-hush');
    expect(terminal.raw).toContain('\x1b[32m✓');
  });

  it.concurrent('keeps the answers when it is left, and approves nothing on a bare Enter', async () => {
    const first = inTerminal(['new', 'left half way', '--capsule', 'order']);
    await first.on('What is it called?', 'Half', enter);
    await first.on('Which size?', interrupt);
    expect(await first.exited).toBe(130);
    const [plan] = (await system.api.get('/v1/projects?q=left half way')).items;

    const second = inTerminal(['answer', plan.plan_id, '--accept-defaults'], { NO_COLOR: '1' });
    await second.on('What now?', enter);
    expect(await second.exited).toBe(4);
    expect(await system.api.read(plan)).toMatchObject({ status: 'review', answers: { name: { value: 'Half' } } });
    expect(second.raw).not.toContain('\x1b[3');
  });

  it.concurrent('puts a failure and a confirm to the person who follows the run', async () => {
    const confirm = { id: 'read', confirm: { prompt: 'Send this?', show: '${{ steps.a.id }}' } };
    const args = { name: 'draft', script: ['error'], note: `${'.'.repeat(400)}the end` };
    const plan = await system.api.analyze(inline(step('a', 'make', args), confirm));
    const terminal = inTerminal(['approve', plan.url]);
    await terminal.on('the end"');
    await terminal.on('What now?', down, enter);
    await terminal.on('cannot make');
    await terminal.on('What about main.a?', down, enter);
    await terminal.on('│ w-draft');
    await terminal.on('What about main.read?', down, enter);
    expect([await terminal.exited, (await system.api.read(plan)).status]).toEqual([0, 'completed']);
  });

  it.concurrent('offers a requester no approval, and puts each waiting step to an approver once', async () => {
    const asks = ['a', 'b'].map((id) => ({ id, needs: [], confirm: { prompt: 'Go on?' } }));
    const rae = await system.api.as('rae', ['requester']);
    const plan = await rae.analyze(inline(...asks));
    const own = inTerminal(['answer', plan.plan_id], envOf(rae));
    await own.on('Withdraw it', enter);
    expect([await own.exited, own.text.includes('Approve it')]).toEqual([4, false]);

    await system.api.approve(plan);
    await system.api.when(plan, ({ steps }) => steps.every(({ needs_person }) => needs_person));
    const { digest } = await system.api.read(plan);
    const terminal = inTerminal(['approve', plan.plan_id, '--digest', digest]);
    await terminal.on('What about main.a?', enter);
    await terminal.on('What about main.b?', down, enter);
    expect(await terminal.exited).toBe(5);
    expect((await system.api.read(plan)).steps.map(({ status }) => status)).toEqual(['waiting', 'completed']);
  });
});

describe('in a script', () => {
  it.concurrent('never asks, and its exit code says what the plan waits for', async () => {
    const asked = await cli(['new', 'a widget', '--capsule', 'order', '--json']);
    expect([asked.code, asked.json.next_question.question_id]).toEqual([3, 'name']);
    const { plan_id } = asked.json;
    const wrong = await cli(['answer', plan_id, '-a', 'count=0', '--json']);
    expect([wrong.code, wrong.json.code, wrong.json.errors[0].field]).toEqual([1, 'invalid_answers', 'count']);

    const file = system.path('answers.yaml');
    writeFileSync(
      file,
      Buffer.from('\ufeffname: 007\r\nrush: yes\r\nextras: [bell]\r\ncode: s3cret-value\r\n', 'utf16le'),
    );
    const reviewed = await cli(['answer', plan_id, '--answers', file, '--accept-defaults']);
    expect([reviewed.code, reviewed.stdout.includes('\x1b')]).toEqual([4, false]);
    expect(await cli(['approve', plan_id])).toMatchObject({ code: 1, stderr: expect.stringContaining('--digest') });

    const [, digest] = /--digest (\S+)/.exec(reviewed.stdout);
    expect(digestOf(JSON.parse((await cli(['show', plan_id, '--manifest'])).stdout))).toBe(digest);
    const done = await cli(['approve', plan_id, '--digest', digest, '--json']);
    expect([done.code, done.json.outputs.id]).toEqual([0, 'w-007']);
    expect((await cli(['reveal', plan_id, 'code'])).stdout).toBe('s3cret-value\n');
  });

  it.concurrent('runs, amends and undoes, and makes one plan for one key', async () => {
    const args = [
      'new',
      '--capsule',
      'order',
      '--answers',
      '-',
      '--accept-defaults',
      '--approve',
      '--idempotency-key',
      'k',
    ];
    const { json: plan } = await cli([...args, '--json'], { input: '{"name": "first"}' });
    expect((await cli(args, { input: '{"name": "first"}' })).code).toBe(0);
    expect((await cli(['amend', plan.plan_id, '-a', 'name=a=b', '--approve'])).code).toBe(0);
    expect((await cli(['undo', plan.plan_id])).code).toBe(4);
    // The script runs again, and must not approve the undo that waits.
    expect((await cli(args, { input: '{"name": "first"}' })).code).toBe(4);
    expect((await cli(['approve', plan.plan_id, '--yes', '--json'])).json.status).toBe('undone');
    expect(system.calls(plan).map(({ tool, args }) => `${tool} ${args.name}`)).toEqual([
      'make first',
      'drop w-first',
      'make a=b',
      'drop w-a=b',
    ]);
  });

  it.concurrent('watches through an approval to a failure, resolves, rejects and cancels', async () => {
    const [plan, rejected, cancelled] = await Promise.all(
      [['error'], [], []].map((script) => system.api.analyze(inline(undoable('a', { script })))),
    );
    const watching = cli(['watch', plan.plan_id]);
    await system.api.approve(plan);
    expect(await watching).toMatchObject({
      code: 5,
      stdout: expect.stringContaining(
        `launchgate resolve ${plan.plan_id} main.a\n  launchgate amend ${plan.plan_id}\n`,
      ),
    });
    expect((await cli(['resolve', plan.plan_id, 'main.a', 'fail'])).code).toBe(6);
    expect(await cli(['reject', rejected.plan_id, '--json'])).toMatchObject({ code: 0, json: { status: 'rejected' } });
    expect(await cli(['cancel', cancelled.plan_id, '--json'])).toMatchObject({
      code: 0,
      json: { status: 'cancelled' },
    });
  });

  it.concurrent("prints a requester's and a tool's control characters as text", async () => {
    const text = '\x1b[2J\x1b]0;owned\x07\u009b1m';
    const steps = [{ id: 'say', title: text, tool: 'widgets.say', with: { text } }];
    const plan = await system.api.launch({
      prompt: `escape ${text}`,
      definition: { steps, outputs: { said: '${{ steps.say.text }}' } },
    });
    const commands = [
      ['list', 'escape'],
      ...[[], ['main.say'], ['--manifest']].map((more) => ['show', plan.plan_id, ...more]),
    ];
    for (const { stdout } of await Promise.all(commands.map((args) => cli(args)))) {
      expect(stdout).toContain('u001b[2J');
      expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    }
  });

  it.concurrent('downloads an artifact, and overwrites nothing', async () => {
    const content = [{ type: 'resource', resource: { uri: 'x:///report.md', text: '# Report' } }];
    const plan = await system.api.launch(
      inline({ id: 'a', tool: 'widgets.reply', with: { json: JSON.stringify({ content }) } }),
    );
    expect((await cli(['download', plan.plan_id, 'report.md'])).code).toBe(0);
    expect(readFileSync(system.path('report.md'), 'utf8')).toBe('# Report');
    expect(await cli(['download', plan.plan_id, '1'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('exists'),
    });
  });

  it.concurrent('makes, lists and revokes a key, and tells a refusal from no answer', async () => {
    const key = (await cli(['keys', 'create', 'robot', '--role', 'requester,auditor'])).stdout.trim();
    const api = { url: system.api.url, key };
    expect((await cli(['list'], { api })).code).toBe(0);
    const { id, roles } = (await cli(['keys', 'list', '--json'])).json.items.find(({ subject }) => subject === 'robot');
    expect(roles).toEqual(['requester', 'auditor']);
    await cli(['keys', 'revoke', id]);
    expect((await cli(['list'], { api })).code).toBe(1);
    const nowhere = await cli(['list'], { api: { url: `http://127.0.0.1:${await freePort()}`, key } });
    expect([nowhere.code, nowhere.stderr]).toEqual([2, expect.stringContaining('Cannot reach Launchgate')]);
  });

  it.concurrent('chats a line at a time', async () => {
    const { code, json } = await cli(['chat', '--json'], { input: 'order a widget called "Chatty"\n\ncancel\n' });
    expect(json.turns.map(({ status }) => status)).toEqual(['intake', 'cancelled']);
    expect(code).toBe(6);
  });
});

it('the inbox holds only what this person can do something about', async () => {
  const person = (subject, ...roles) => system.api.as(subject, roles, { tenant: 'strict' });
  const [ana, ben, cy, oz] = await Promise.all([
    person('ana', 'requester', 'approver'),
    person('ben', 'approver'),
    person('cy', 'approver'),
    person('oz', 'operator', 'requester'),
  ]);
  const inboxes = () =>
    Promise.all(
      [ana, ben, cy, oz].map(async (api) =>
        (await api.all('/v1/inbox?limit=1')).flatMap(({ waits_for }) => waits_for).join(),
      ),
    );
  await ana.analyze({ capsule: 'order' });
  const confirm = { id: 'b', needs: [], confirm: { prompt: 'Go on?' } };
  const plan = await ana.analyze(inline(step('a', 'make', { script: ['error'] }), confirm));
  await ben.approve(plan);
  expect(await inboxes()).toEqual(['answers', '', 'approval', '']);
  await cy.approve(plan);
  await cy.when(plan, ({ steps }) => steps.every(({ needs_person }) => needs_person));
  expect(await inboxes()).toEqual(['answers', 'confirmation', 'confirmation', 'resolution']);
  expect((await cli(['list', '--inbox'], { api: oz })).stdout).toMatch(new RegExp(`${plan.plan_id} +resolution`));
});
