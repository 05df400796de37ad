import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, it } from '@jest/globals';
import { Client, Connection } from '@temporalio/client';
import { digestOf } from '../../src/domain/digest.js';
import { freePort } from '../../src/platform/host/ports.js';
import { expectWholeChain, inline, refusal, statuses, step, stepOf } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const FILESYSTEM_SERVER = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-filesystem/dist/index.js',
);
let httpPort;

const system = useSystem({
  config: async ({ path }) => {
    mkdirSync(path('out'));
    httpPort = await freePort();
    return {
      mcpServers: {
        files: { type: 'stdio', command: process.execPath, args: [FILESYSTEM_SERVER, './out'] },
        remote: { type: 'http', url: `http://127.0.0.1:${httpPort}/mcp` },
        pasted: { url: `http://svc:literal-password@127.0.0.1:${httpPort}/mcp` },
        leaky: {
          command: process.execPath,
          args: ['-e', 'console.error("bad token", process.env.TOKEN)'],
          env: { TOKEN: 'literal-token' },
        },
        locked: { url: `http://127.0.0.1:${httpPort}/mcp`, headers: { Authorization: 'Bearer ${NO_SUCH_TOKEN}' } },
      },
    };
  },
});

const shop = (hold) => ({
  prompt: 'Open the *shop*',
  definition: {
    modules: [
      {
        id: 'stock',
        steps: [step('fill', 'make', { name: 'stock', hold }, { title: 'Fill the shelves' })],
        outputs: { id: '${{ steps.fill.id }}' },
      },
      { id: 'staff', steps: [step('hire', 'make', { name: 'staff', hold })] },
      {
        id: 'doors',
        depends_on: ['stock', 'staff'],
        steps: [step('open', 'make', { name: 'after-${{ modules.stock.id }}' })],
      },
    ],
    outputs: { stock: '${{ modules.stock.id }}' },
  },
});

describe('an approved plan', () => {
  it('runs independent modules side by side, and shows where each stands', async () => {
    const plan = await system.api.approve(await system.api.analyze(shop('side-by-side')));
    await system.untilCalls(plan, 2);
    const during = await system.api.read(plan);
    expect([during.status, statuses(during.modules)]).toEqual([
      'executing',
      { stock: 'executing', staff: 'executing', doors: 'blocked' },
    ]);

    system.write('side-by-side');
    const done = await system.api.reach(plan);
    expect([done.status, done.outputs, done.budget.spent.calls]).toEqual(['completed', { stock: 'w-stock' }, 3]);
    expect(system.calls(plan)[2]).toMatchObject({
      args: { name: 'after-w-stock' },
      meta: { 'launchgate/step_id': 'doors.open', 'launchgate/tenant': 'default' },
    });
  });

  it('leaves one chain, which holds the hash of each result', async () => {
    const plan = await system.api.launch(inline(step('a', 'make')));
    const events = await system.api.events(plan);
    expectWholeChain(events);
    expect(events.map(({ type }) => type).filter((type) => !/^(decision|module)\./.test(type))).toEqual([
      ...['plan.created', 'approval.given', 'run.approved', 'run.started'],
      ...['step.started', 'step.completed', 'run.finished'],
    ]);
    const { audit_id, payload } = stepOf(plan, 'a').result;
    expect(events.find(({ id }) => id === audit_id).data).toMatchObject({
      step_id: 'main.a',
      result_hash: digestOf(payload),
    });
  });

  it('reads well in Temporal, whose history holds no argument and no result', async () => {
    const plan = await system.api.approve(await system.api.analyze(shop('temporal')));
    await system.untilCalls(plan, 2);
    const connection = await Connection.connect({ address: system.info.temporal_address });
    try {
      const client = new Client({ connection });
      const handle = client.workflow.getHandle(plan.run.workflow_id);
      const description = await handle.describe();
      expect([description.type, await description.staticSummary()]).toEqual(['project_launch', 'Open the \\*shop\\*']);
      expect(description.searchAttributes).toMatchObject({
        LaunchgatePlanId: [plan.plan_id],
        LaunchgateTenant: ['default'],
        LaunchgateCapsule: ['inline'],
      });
      const { currentDetails } = await handle.query('__temporal_workflow_metadata');
      expect(currentDetails).toBe('**0 of 3 steps done.** Running: Fill the shelves, Hire');

      system.write('temporal');
      expect(await handle.result()).toBe('completed');
      const history = JSON.stringify(await handle.fetchHistory()).replace(/"data":"([^"]*)"/g, (_, data) => atob(data));
      expect(history).toContain('Fill the shelves');
      expect(history).not.toContain('w-stock');
      expect((await fetch(plan.run.temporal_url)).status).toBe(200);
    } finally {
      await connection.close();
    }
  });

  it('logs planning and each call, with the ids that tie them to the record', async () => {
    const plan = await system.api.launch({ ...inline(step('a', 'make')), session_id: 's-1' });
    const lines = () =>
      system
        .log()
        .split('\n')
        .filter((line) => line.includes(plan.plan_id))
        .map((line) => JSON.parse(line));
    await until('the last line', () => lines().some(({ msg }) => msg === 'call finished'));
    const ids = { session_id: 's-1', plan_id: plan.plan_id };
    expect(lines()).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ ...ids, msg: 'planning started' }),
        expect.objectContaining({ ...ids, msg: 'planning finished', duration_ms: expect.any(Number) }),
        expect.objectContaining({ ...ids, msg: 'call started', tool: 'widgets.make', audit_id: expect.any(String) }),
        expect.objectContaining({
          ...ids,
          msg: 'call finished',
          audit_id: stepOf(plan, 'a').result.audit_id,
          duration_ms: expect.any(Number),
        }),
      ]),
    );
  });

  it('is followed over SSE, from the last event seen', async () => {
    const plan = await system.api.analyze(inline(step('a', 'make')));
    const headers = { authorization: `Bearer ${system.api.key}`, accept: 'text/event-stream', 'last-event-id': '1' };
    const response = await fetch(`${system.api.url}/v1/projects/${plan.plan_id}/events`, { headers });
    await system.api.approve(plan);
    let text = '';
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      if (/event: run\.finished\n.*\n\n/.test((text += chunk))) break;
    }
    const streamed = [...text.matchAll(/^data: (.*)$/gm)].map(([, json]) => JSON.parse(json));
    expect(streamed).toEqual((await system.api.events(plan)).slice(1));
  });
});

describe('a rejected plan', () => {
  it('never runs', async () => {
    const plan = await system.api.analyze(inline(step('a', 'make')));
    const rejected = await system.api.do(plan, 'reject', { reason: 'not today' });
    expect([rejected.status, statuses(rejected.steps)]).toEqual(['rejected', { a: 'cancelled' }]);
    expect(refusal(await system.api.act(plan, 'approve', { digest: plan.digest }))).toEqual([409, 'invalid_state']);
    expect((await system.api.events(plan)).slice(-2)).toMatchObject([
      { type: 'plan.rejected', actor: 'admin', data: { reason: 'not today' } },
      { type: 'approval.refused', data: { code: 'invalid_state' } },
    ]);
    expect(await system.sql('SELECT FROM project_plan_runs WHERE plan_id = $1', [plan.plan_id])).toEqual([]);
  });
});

describe('the registry', () => {
  it('drives the reference filesystem server', async () => {
    const file = system.path('out', 'notes', 'hello.txt');
    const plan = await system.api.launch(
      inline(
        { id: 'folder', tool: 'files.create_directory', with: { path: system.path('out', 'notes') } },
        { id: 'write', tool: 'files.write_file', with: { path: file, content: 'héllo\n' } },
        { id: 'read', tool: 'files.read_text_file', with: { path: file } },
      ),
    );
    expect(readFileSync(file, 'utf8')).toBe('héllo\n');
    expect(stepOf(plan, 'read').result).toMatchObject({ success: true, payload: { content: 'héllo\n' }, error: null });
  });

  it('keeps one connection open for many plans', async () => {
    const plans = [
      await system.api.launch(inline(step('a', 'make'))),
      await system.api.launch(inline(step('a', 'make'))),
    ];
    expect(new Set(plans.flatMap((plan) => system.calls(plan).map(({ pid }) => pid))).size).toBe(1);
  });

  it('makes a new session when an HTTP server has restarted between two steps', async () => {
    const first = await system.startHttpWidgets(httpPort);
    const remote = (id) => step(id, 'make', {}, { tool: 'remote.make' });
    const plan = await system.api.approve(
      await system.api.analyze(inline(remote('a'), step('wait', 'echo', { hold: 'restarted' }), remote('b'))),
    );
    await system.untilCalls(plan, 2);
    await first.stop('SIGKILL');
    const second = await system.startHttpWidgets(httpPort);
    system.write('restarted');
    const done = await system.api.reach(plan);
    expect([done.status, stepOf(done, 'b').attempts]).toEqual(['completed', 1]);
    expect(
      system
        .calls(plan)
        .filter(({ tool }) => tool === 'make')
        .map(({ pid }) => pid),
    ).toEqual([first.pid, second.pid]);
  });

  it('says before approval that a server lacks its credentials, or a tool does not exist', async () => {
    const plan = await system.api.analyze(inline(step('a', 'make', {}, { tool: 'locked.make' }), step('b', 'mkae')));
    expect(plan.problems).toEqual([
      { code: 'server_missing_credentials', message: 'the server "locked" cannot be used: NO_SUCH_TOKEN is not set' },
      { code: 'unknown_tool', message: 'the server "widgets" offers no tool "mkae"; did you mean "make"?' },
    ]);
    expect(refusal(await system.api.act(plan, 'approve', { digest: plan.digest }))).toEqual([422, 'not_ready']);
  });

  it('says why a server cannot be used, without a credential that is written out in its settings', async () => {
    const reasons = Object.fromEntries(
      (await system.api.all('/v1/servers?wait_s=60')).map(({ name, reason }) => [name, reason]),
    );
    expect([reasons.pasted, reasons.leaky]).toEqual([
      expect.stringContaining('may not hold a user'),
      expect.stringContaining('bad token [secret]'),
    ]);
    expect(JSON.stringify(reasons)).not.toContain('literal-');
  });

  it('takes effects from annotations, and says where none is declared', async () => {
    const tools = Object.fromEntries(
      (await system.api.all('/v1/tools?limit=7&wait_s=60')).map((tool) => [tool.name, tool]),
    );
    const traits = (name) => [tools[name].effect, tools[name].effect_declared, tools[name].repeatable];
    expect(['look', 'make', 'put', 'drop', 'poke'].map((name) => traits(`widgets.${name}`))).toEqual([
      ['read', true, true],
      ['write', true, false],
      ['write', true, true],
      ['destructive', true, false],
      ['destructive', false, false],
    ]);
  });
});
