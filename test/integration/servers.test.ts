import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { afterAll, describe, expect, it } from '@jest/globals';
import { BIN } from '../../src/platform/package-root.js';
import { chromiumPath } from '../support/chromium.js';
import { PEER, Peer } from '../support/mcp-peer.js';
import { inline, refusal, step, stepOf } from '../support/plans.js';
import { node, REAL, startEverything } from '../support/real-servers.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const call = (id, tool, args = {}, more = {}) => ({ id, tool, with: args, ...more });

const CAPSULES = {
  'shared.json': {
    tool_preferences: { maker: { preferred: 'left', alternatives: ['right'], strategy: 'round_robin' } },
    intake_schema: [{ id: 'name', prompt: 'Name?' }],
    steps: [call('say', 'maker.echo', { name: '${{ answers.name }}' })],
  },
  'spared.json': {
    tool_preferences: { maker: { preferred: 'left', alternatives: ['hanging'] } },
    steps: [call('say', 'maker.echo')],
  },
  'shop.json': {
    access: { read: ['shop'] },
    tool_preferences: { store: { preferred: 'widgets', alternatives: ['limited'] } },
    intake_schema: [{ id: 'name', prompt: 'Name?' }],
    modules: [
      {
        id: 'stock',
        lookups: { count: { tool: 'widgets.tally', with: { count: 1 } } },
        steps: [
          step('check', 'echo'),
          call(
            'fill',
            'store.put',
            { name: 'a' },
            {
              undo: { tool: 'store.drop', with: { name: 'a' } },
              reconcile: { tool: 'store.look', with: { name: 'a' }, done_when: 'result.exists' },
            },
          ),
          step('label', 'echo'),
        ],
      },
      { id: 'staff', steps: [step('hire', 'echo')] },
      { id: 'doors', depends_on: ['stock'], steps: [step('open', 'echo')] },
    ],
  },
};

let peers;
const system = useSystem({
  capsules: Object.fromEntries(Object.entries(CAPSULES).map(([name, capsule]) => [name, JSON.stringify(capsule)])),
  config: async ({ path, widgets }) => {
    mkdirSync(path('out'));
    const [browser, sse, http, both, modern, hanging] = await Promise.all([
      chromiumPath(),
      startEverything('sse'),
      startEverything('streamableHttp'),
      Peer.start(),
      Peer.start({ generation: 'new' }),
      Peer.start(),
    ]);
    peers = { sse, http, both, modern, hanging };
    hanging.refuse = () => new Promise(() => {});
    const browsing = ['--headless', '--isolated', '--no-sandbox', '--executable-path', browser];
    return {
      mcpServers: {
        files: node(REAL.filesystem, './out'),
        graph: { ...node(REAL.memory), env: { MEMORY_FILE_PATH: path('graph.jsonl') } },
        browser: node(REAL.playwright, ...browsing, '--output-dir', path('browser')),
        old_stdio: node(REAL.everything),
        old_http: { url: http.url },
        old_sse: { type: 'sse', url: sse.url },
        old_ws: { url: both.ws },
        new_stdio: node(PEER, 'new'),
        new_http: { url: modern.http },
        new_ws: { url: modern.ws },
        left: { url: both.http, autoApprove: [] },
        right: { url: both.http, tenants: ['default'] },
        hanging: { url: hanging.http },
        sloppy: { url: both.http, fail_when: "result.said.startsWith('Error')" },
        limited: widgets({ rate_limit: { calls: 3, per: '1h' } }),
        inside: {
          url: both.http,
          headers: { authorization: 'Bearer ${INSIDE_TOKEN}' },
          task_queue: system.name + '-in',
        },
      },
    };
  },
});
afterAll(() => Promise.all(Object.values(peers).map((peer) => peer.stop())));

const serverNamed = async (name) => (await system.api.get(`/v1/servers?server=${name}&wait_s=60`)).items[0];
const payloadOf = (plan, id) => stepOf(plan, id).result.payload;

/** Unlike `system.cli`, it leaves this process free to be the peers. */
function cli(args, env = {}) {
  const options = { cwd: system.folder, env: { PATH: process.env.PATH, LAUNCHGATE_TASK_QUEUE: system.name, ...env } };
  return new Promise((resolve) =>
    execFile(process.execPath, [BIN, ...args, '--data-dir', system.path('data')], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

describe('a plan', () => {
  it.concurrent('passes results among four servers that we did not write', async () => {
    const note = system.path('out', 'note.txt');
    const done = await system.api.launch(
      inline(
        call('sum', 'old_stdio.get-sum', { a: 40, b: 2 }),
        call('open', 'browser.browser_navigate', { url: 'about:blank' }, { needs: [] }),
        call('see', 'browser.browser_evaluate', { function: '() => "engine " + navigator.vendor' }),
        call('close', 'browser.browser_close'),
        call(
          'keep',
          'graph.create_entities',
          {
            entities: [{ name: 'answer', entityType: 'sum', observations: ['${{ steps.sum.text }}'] }],
          },
          { needs: ['sum'] },
        ),
        call('recall', 'graph.open_nodes', { names: ['answer'] }),
        call(
          'write',
          'files.write_file',
          {
            path: note,
            content: '${{ steps.recall.entities[0].observations[0] }} ${{ steps.see.text }}',
          },
          { needs: ['recall', 'see'] },
        ),
      ),
    );
    expect([done.status, done.steps.flatMap(({ result }) => result?.error ?? [])]).toEqual(['completed', []]);
    expect(readFileSync(note, 'utf8')).toMatch(/is 42\.[^]*engine Google Inc/);
  });

  it.concurrent.each([
    ['old_http', 'http', '2025-11-25'],
    ['old_sse', 'sse', '2025-11-25'],
    ['old_ws', 'websocket', '2025-11-25'],
    ['new_stdio', 'stdio', '2026-07-28'],
    ['new_http', 'http', '2026-07-28'],
    ['new_ws', 'websocket', '2026-07-28'],
  ])('runs against %s', async (server, transport, protocol_version) => {
    const done = await system.api.launch(inline(call('say', `${server}.echo`, { message: server })));
    expect(JSON.stringify(payloadOf(done, 'say'))).toContain(server);
    expect(await serverNamed(server)).toMatchObject({ status: 'available', transport, protocol_version });
  });

  it.concurrent('reaches two tools of one name, and one whose name has a dot and a dash', async () => {
    const done = await system.api.launch(
      inline(
        call('a', 'old_http.echo', { message: 'a' }),
        call('b', 'left.echo', { message: 'b' }),
        call('c', 'left.dotted.and-dashed', { c: 1 }),
      ),
    );
    expect(['a', 'b', 'c'].map((id) => payloadOf(done, id))).toEqual([{ text: 'Echo: a' }, { message: 'b' }, { c: 1 }]);
  });

  it.concurrent('fails clearly where a notice stands before the JSON that a step needs', async () => {
    const done = await system.api.launch(
      inline(
        step('say', 'say', { text: 'Deprecated.\n{"id":"7"}' }),
        step('use', 'make', { name: '${{ steps.say.json.id }}' }),
      ),
    );
    expect(stepOf(done, 'use').result.error).toEqual({
      code: 'expression_error',
      message: expect.stringContaining('json'),
    });
    expect(system.calls(done).map(({ tool }) => tool)).toEqual(['say']);
  });

  it.concurrent("fails on ordinary text that its server's fail_when takes for a failure", async () => {
    const says = (id, said) => call(id, 'sloppy.echo', { said });
    const done = await system.api.launch(inline(says('fine', 'Done'), says('full', 'Error: disk full')));
    expect(done.steps.map(({ status }) => status)).toEqual(['completed', 'failed']);
  });

  it.concurrent('takes its turn once, on the record, and runs there', async () => {
    const plans = [];
    for (const name of ['a', 'b', 'c']) {
      plans.push(await system.api.do(await system.api.analyze({ capsule: 'shared' }), 'intake', { answers: { name } }));
    }
    const done = await Promise.all(plans.map((plan) => system.api.run(plan)));
    expect(done.map(({ status, steps }) => `${status} ${steps[0].tool}`)).toEqual(
      ['left', 'right', 'left'].map((server) => `completed ${server}.echo`),
    );
    const decisions = (await system.api.events(done[1])).filter(({ data }) => data.kind === 'routing');
    expect(decisions.map(({ data }) => data)).toMatchObject([
      { chosen: 'right', reason: 'it is its turn among left, right', alternatives: ['left'] },
    ]);
  });
});

describe('a server that hangs', () => {
  it('is not even asked by a plan that has it as a spare, and keeps no other out of the list', async () => {
    expect((await system.api.launch({ capsule: 'spared' })).status).toBe('completed');
    expect(peers.hanging.shown).toEqual([]);
    const servers = await system.api.all('/v1/servers');
    expect(servers).toContainEqual(expect.objectContaining({ name: 'left', status: 'available' }));
    expect(servers).toContainEqual(
      expect.objectContaining({
        name: 'hanging',
        last_seen_at: null,
        reason: expect.stringContaining('not answered yet'),
      }),
    );
  });
});

describe("a server's rate limit", () => {
  it('gives no more slots than it has, however many ask at once, and frees them as the window slides', async () => {
    const { takeSlot } = await import('../../src/registry/rate-window.js');
    const ask = (calls = 3) => takeSlot({ query: system.sql }, 'limited', { calls, per: '1h' });
    const waits = await Promise.all(Array.from({ length: 12 }, () => ask()));
    expect([waits.filter((ms) => ms === 0).length, waits.filter((ms) => ms > 3_000_000).length]).toEqual([3, 9]);

    await system.sql("UPDATE server_rate_windows SET calls[1] = calls[1] - interval '1 hour'");
    expect([await ask(), (await ask()) > 0]).toEqual([0, true]);
    expect([await ask(4), (await ask(2)) > 0]).toEqual([0, true]);
  });
});

describe('a server with a task queue', () => {
  const plan = () => system.api.analyze(inline(call('say', 'inside.echo', { said: 'inside-secret' })));
  const age = (seconds) =>
    system.sql(
      `UPDATE server_reports SET listed_at = listed_at - $1::interval, reported_at = reported_at - $1::interval`,
      [`${seconds} s`],
    );

  it('is planned from what its worker publishes, and said to be stale once that has stopped', async () => {
    const queue = `${system.name}-in`;
    expect((await plan()).problems).toEqual([
      { code: 'server_unavailable', message: expect.stringContaining(`launchgate worker --task-queue ${queue}`) },
    ]);

    const worker = await system.startWorker({ INSIDE_TOKEN: 'inside-secret' }, ['--task-queue', queue]);
    await until('the list', async () => (await serverNamed('inside')).status === 'available');
    expect(await serverNamed('inside')).toMatchObject({
      task_queue: queue,
      stale: false,
      variables: [{ name: 'env:INSIDE_TOKEN', set: true }],
    });
    expect(payloadOf(await system.api.run(await plan()), 'say')).toEqual({ said: '[secret]' });

    await worker.stop();
    await age(600);
    expect(await serverNamed('inside')).toMatchObject({ status: 'available', stale: true });
    expect(await plan()).toMatchObject({
      problems: [],
      warnings: expect.arrayContaining([{ code: 'stale_tools', message: expect.any(String) }]),
    });
  });

  it("gives its worker's reason where that cannot use it", async () => {
    const worker = await system.startWorker({}, ['--task-queue', `${system.name}-in`]);
    await until('the report', async () => (await serverNamed('inside')).status === 'missing_credentials');
    expect((await serverNamed('inside')).reason).toContain('INSIDE_TOKEN is not set (says a worker');
    await worker.stop();
  });
});

describe('the blast radius of a tool', () => {
  const radius = (tool, api = system.api, query = '') => api.get(`/v1/tools/${tool}/blast-radius${query}`);
  const ids = ({ plans }) => plans.items.map(({ plan_id }) => plan_id);

  it('follows roles to the steps and modules that wait for it', async () => {
    expect((await radius('limited.put')).capsules).toEqual([
      {
        id: 'shop',
        uses: [{ as: 'step', id: 'stock.fill', module: 'stock', tool: 'store.put' }],
        modules: ['stock'],
        downstream_modules: ['doors'],
        downstream_steps: ['stock.label', 'doors.open'],
        avoidable: true,
      },
    ]);
  });

  it.each([
    ['drop', 'undo', []],
    ['look', 'reconcile', []],
    ['tally', 'lookup', ['stock.check', 'stock.fill', 'stock.label', 'doors.open']],
  ])('counts %s as the %s that it is, in capsules and in plans', async (tool, as, downstream_steps) => {
    const asking = await system.api.analyze({ capsule: 'shop' });
    const ready = await system.api.analyze({ capsule: 'shop', answers: { name: 'n' } });
    const found = await radius(`widgets.${tool}`);
    expect(found.capsules).toMatchObject([{ uses: [{ as }], downstream_steps }]);
    expect(ids(found).slice(0, 2)).toEqual([ready.plan_id, asking.plan_id]);
    expect(ids(await radius(`limited.${tool}`))).toEqual([]);
  });

  it('lists only live plans that the asker may read, a page at a time', async () => {
    const [open, ended] = await Promise.all([1, 2].map(() => system.api.analyze(inline(step('a', 'put')))));
    await system.api.do(ended, 'cancel');
    const [outsider, insider, stranger] = await Promise.all([
      system.api.as('ana', ['auditor']),
      system.api.as('ben', ['auditor'], { groups: ['shop'] }),
      system.api.as('cy', ['admin'], { tenant: 'other' }),
    ]);
    expect(ids(await radius('widgets.put', outsider))).toEqual([open.plan_id]);
    expect(ids(await radius('widgets.put', stranger))).toEqual([]);
    const first = await radius('widgets.put', insider, '?limit=4');
    const second = await radius('widgets.put', insider, `?cursor=${first.plans.next_cursor}`);
    expect(new Set([...ids(first), ...ids(second)]).size).toBe(7);
  });

  it('says so where there is no such tool', async () => {
    expect(await radius('widgets.mkae')).toMatchObject({
      problem: expect.stringContaining('did you mean "make"'),
      capsules: [],
    });
    expect(refusal(await system.api.send('GET', '/v1/tools/widgets/blast-radius'))).toEqual([400, 'invalid_request']);
  });
});

describe('the commands', () => {
  const config = (name, content) => (system.write(name, JSON.stringify(content)), ['--config', system.path(name)]);

  it.concurrent('tools list shows the tools, and what to do about a server that has none to show', async () => {
    const flags = config('list.json', {
      mcpServers: { left: { url: peers.both.http }, keyed: { url: 'https://${HOST}/' } },
    });
    const [all, one] = await Promise.all([
      cli(['tools', 'list', ...flags]),
      cli(['tools', 'list', 'left', '--json', ...flags]),
    ]);
    expect([all.code, one.code]).toEqual([1, 0]);
    expect(all.stdout).toMatch(/left\.echo +not declared[^]*keyed: missing_credentials[^]*set HOST/);
    expect(JSON.parse(one.stdout).tools.map(({ name }) => name)).toContain('left.echo');
  });

  it.concurrent('doctor finds a sound installation sound', async () => {
    const { code, stdout } = await cli([
      'doctor',
      ...config('sound.json', { mcpServers: { left: { url: peers.both.http } } }),
    ]);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/ok +database[^]*has a worker[^]*left: 7 tools[^]*0 failures/),
    ]);
  });

  it.concurrent('doctor names each fault with its cure', async () => {
    mkdirSync(system.path('faulty'));
    system.write('faulty/slip.yaml', 'steps: [{ id: a, tool: left.ecoh }]');
    const mcpServers = {
      left: { url: peers.both.http, autoApprove: [], tools: { ehco: { effect: 'read' } } },
      keyed: { command: 'x', env: { A: '${FIRST}', B: '${file:second}' } },
      far: { command: 'x', task_queue: 'nobody-polls' },
    };
    await system.api.as('ana', ['approver'], { tenant: 'acme', groups: ['security'] });
    const rules = ['security', 'secruity'].map((group) => ({ when: 'true', group }));
    const tenants = { acme: { policy: { rules } }, acne: {} };
    const flags = config('faulty.json', { capsules: ['faulty', 'absent'], mcpServers, tenants });
    const { code, stdout } = await cli(['doctor', '--json', ...flags]);
    const lines = JSON.parse(stdout).findings.map(
      ({ status, check, message, cure }) => `${status} ${check} ${message} ${cure}`,
    );
    expect(code).toBe(1);
    expect(lines.filter((line) => line.startsWith('warning configuration'))).toEqual([
      expect.stringMatching(/faulty\.json:1:\d+: no key or plan has the tenant "acne" yet; did you mean "acme"/),
      expect.stringMatching(/faulty\.json:1:\d+: .* has the group "secruity".*did you mean "security"/),
    ]);
    expect(lines).toEqual(
      expect.arrayContaining(
        [
          /^failed workers .*"nobody-polls" has no worker.*launchgate worker --task-queue nobody-polls/,
          /^failed servers .*"keyed".*set FIRST and write the file second/,
          /^warning servers left: "autoApprove" is ignored/,
          /^warning servers left: its settings name ehco/,
          /^failed capsules .*slip\.yaml:1:\d+:.*did you mean "echo"/,
          /^failed capsules .*absent does not exist/,
        ].map((line) => expect.stringMatching(line)),
      ),
    );
  });

  it.concurrent('doctor goes on past a configuration that does not load', async () => {
    const DATABASE_URL = Object.assign(new URL(system.info.database_url), { pathname: '/absent' }).href;
    const { code, stdout } = await cli(['doctor', ...config('broken.json', { mcpservers: {} })], {
      DATABASE_URL,
      TEMPORAL_ADDRESS: system.info.temporal_address,
      TEMPORAL_NAMESPACE: 'absent',
    });
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(
        /FAILED +configuration.*broken\.json:1[^]*FAILED +database.*DATABASE_URL[^]*FAILED +temporal.*"absent"/,
      ),
    ]);
  });
});
