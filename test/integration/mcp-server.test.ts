import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BIN } from '../../src/platform/package-root.js';
import { installMcpClients } from '../support/mcp-clients.js';
import { inline, step } from '../support/plans.js';
import { useSystem } from '../support/system.js';

const widget = `
description: Makes a widget.
keywords: [widget]
intake_schema: [{ id: size, prompt: Which size?, type: select, options: [small, large] }]
steps: [{ id: make, tool: widgets.make, with: { name: '\${{ answers.size }}' } }]
outputs: { id: '\${{ steps.make.id }}' }
`;
const system = useSystem({ capsules: { 'widget.yaml': widget } });
const clients = [];
afterAll(() => Promise.all(clients.map((client) => client.close())));

async function connect(transport, options?) {
  const client = new Client({ name: 'an agent', version: '1' }, options);
  clients.push(client);
  await client.connect(transport);
  const attempt = (name, args = {}, more?) => client.callTool({ name, arguments: args }, more);
  const call = async (...args) => {
    const reply = await attempt(...args);
    if (reply.isError) throw new Error(reply.content[0].text);
    return reply.structuredContent;
  };
  return { client, attempt, call };
}

function overHttp({ url, key }, options?) {
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  return connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }), options);
}

it.each([
  ['2025-11-25', {}],
  ['2026-07-28', { versionNegotiation: { mode: 'auto' } }],
])('takes an agent of protocol %s from a sentence to a result, by way of a person', async (version, options) => {
  const { client, call } = await overHttp(await system.api.as('agent', ['requester']), options);
  expect(client.getNegotiatedProtocolVersion()).toBe(version);
  expect((await call('list_capsules', { query: 'WIDGET' })).items.map(({ id }) => id)).toEqual(['widget']);

  const { plan_id, questions } = await call('submit_request', { prompt: 'I need a widget', capsule: 'widget' });
  expect(questions).toMatchObject([{ question_id: 'size', quick_replies: ['small', 'large'] }]);
  await expect(call('answer_questions', { plan_id, answers: { size: 'huge' } })).rejects.toThrow(/size.*small/);
  await call('answer_questions', { plan_id, answers: { size: 'Large' } });
  const preview = await call('preview_plan', { plan_id });
  expect(preview.summary).toContain('widgets.make');
  expect(preview.next).toContain(`${system.api.url}/plans/${plan_id}`);
  expect((await call('follow_run', { plan_id, wait_seconds: 0 })).status).toBe('review');
  expect(system.calls({ plan_id })).toEqual([]);

  let approval;
  const onprogress = () => void (approval ??= system.api.approve(preview));
  expect(await call('follow_run', { plan_id }, { onprogress })).toMatchObject({
    status: 'completed',
    outputs: { id: 'w-large' },
  });
});

describe("with an admin's key", () => {
  let agent;
  beforeAll(async () => void (agent = await overHttp(system.api)));

  it('has no tool that decides', async () => {
    const names = (await agent.client.listTools()).tools.map(({ name }) => name);
    expect(names).toContain('submit_steps');
    expect(names.filter((name) => /approve|reject|resolve|resume|reveal|undo|key/.test(name))).toEqual([]);
  });

  it("is only a requester: it cannot end a run, or another's plan", async () => {
    const theirs = await (await system.api.as('ana', ['requester'])).analyze(inline(step('a', 'make')));
    const paused = await system.api.launch(inline(step('a', 'make', { script: ['error'] })));
    for (const { plan_id, status } of [theirs, paused]) {
      expect((await agent.attempt('withdraw_plan', { plan_id })).isError).toBe(true);
      expect((await system.api.read({ plan_id })).status).toBe(status);
    }
    expect(await agent.call('follow_run', { plan_id: paused.plan_id })).toMatchObject({
      next: expect.stringContaining('Do not submit it again'),
      steps: [{ status: 'failed', error: expect.stringContaining('cannot make') }],
    });
  });

  it('submits its own steps once, amends them, and gets a long result on request', async () => {
    expect((await agent.call('list_tools', { query: 'widgets.say' })).items).toMatchObject([{ effect: 'read' }]);
    const saying = (times) => [{ id: 'say', tool: 'widgets.say', with: { text: 'x', times } }];
    const request = { prompt: 'Say it at length', steps: saying(5000), request_id: 'één' };
    const { plan_id } = await agent.call('submit_steps', request);
    expect((await agent.call('submit_steps', request)).plan_id).toBe(plan_id);
    expect((await agent.call('list_plans', { query: 'at length' })).items).toMatchObject([{ plan_id }]);

    await system.api.run(await system.api.read({ plan_id }));
    expect((await agent.call('follow_run', { plan_id })).steps).toMatchObject([{ result_omitted: true }]);
    expect((await agent.call('get_step', { plan_id, step_id: 'main.say' })).result.text).toHaveLength(5000);
    expect((await agent.call('amend_plan', { plan_id, steps: saying(2) })).status).toBe('review');
    expect((await agent.call('withdraw_plan', { plan_id })).status).toBe('completed');
  });
});

it('serves stdio with a key that it gets from the local dev, and says when there is none', async () => {
  const overStdio = (dataDir) => {
    const args = [BIN, 'mcp', '--data-dir', dataDir];
    const env = { LAUNCHGATE_ADMIN_KEY: system.api.key };
    return connect(new StdioClientTransport({ command: process.execPath, args, env }));
  };
  const [agent, early] = await Promise.all([system.path('data'), system.path('nothing')].map(overStdio));
  const plan = await agent.call('submit_steps', { prompt: 'Over stdio', steps: [step('a', 'make')] });
  expect((await system.api.read(plan)).requester).toBe('agent');
  await expect(early.call('list_capsules')).rejects.toThrow('No `launchgate dev` runs');
});

describe("the protocol's own clients", () => {
  let inspector, conformance, proxy;
  beforeAll(async () => {
    ({ inspector, conformance } = await installMcpClients(system.folder));
    // The conformance suite cannot send a key.
    proxy = createServer((request, response) => {
      const headers = { ...request.headers, authorization: `Bearer ${system.api.key}` };
      const onward = forward(`${system.api.url}/mcp`, { method: request.method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
      request.pipe(onward);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
  }, 400_000);
  afterAll(() => void proxy.close().closeAllConnections());

  it('the Inspector drives a plan', async () => {
    const { key } = await system.api.as('inspector', ['requester']);
    const call = async (name, ...args) => {
      const target = [
        '--cli',
        `${system.api.url}/mcp`,
        '--transport',
        'http',
        '--header',
        `Authorization: Bearer ${key}`,
      ];
      const { stdout } = await inspector([
        ...target,
        '--method',
        'tools/call',
        '--tool-name',
        name,
        '--tool-arg',
        ...args,
      ]);
      return JSON.parse(stdout).structuredContent;
    };
    const { plan_id } = await call('submit_request', 'prompt=I need a widget', 'capsule=widget');
    await call('answer_questions', `plan_id=${plan_id}`, 'answers={"size":"small"}');
    await system.api.approve(await call('preview_plan', `plan_id=${plan_id}`));
    expect((await call('follow_run', `plan_id=${plan_id}`)).outputs).toEqual({ id: 'w-small' });
  });

  // The other scenarios need the suite's own sample tools, or features that this server does not declare.
  it.each(['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'])(
    'conformance: %s',
    async (scenario) => {
      const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
      const { code, stdout } = await conformance(['server', '--url', url, '--scenario', scenario]);
      expect([code, stdout]).toEqual([0, expect.stringMatching(/Passed: [1-9]\d*\/\d+, 0 failed/)]);
    },
  );
});
