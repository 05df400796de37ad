import { existsSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { EmbeddedServer } from '../../bench/stack/embedded-server.js';
import { startPostgres } from '../../dist/src/app/embedded/postgres.js';
import { startTemporal } from '../../dist/src/app/embedded/temporal.js';
import { identify, isAlive, sendSignal } from '../../src/platform/host/processes.js';
import { removeDataDir } from '../../src/platform/host/server-folder.js';
import { expectWholeChain, inline, refusal, statuses, step, stepOf, unique } from '../support/plans.js';
import { scratchFolder } from '../support/servers.js';
import { System, useSystem } from '../support/system.js';
import { withTemporal } from '../support/temporal.js';
import { until } from '../support/until.js';

const SLOW_ANSWER_MS = 70_000;

const steady = useSystem({ config: { runs: { parallel_steps: 3 } } });
const called = (system, plan) => system.calls(plan).map(({ meta }) => meta['launchgate/step_id'].replace('main.', ''));
const types = async (system, plan) => (await system.api.events(plan)).map(({ type }) => type);

/** A plan whose step `a` has taken effect and waits for `answer()`; `b` comes after it. */
async function inFirstCall(system, more = {}) {
  const hold = unique('hold');
  const plan = await system.api.approve(
    await system.api.analyze(inline(step('a', 'make', { hold }, more), step('b', 'make'))),
  );
  await system.untilCalls(plan, 1);
  return { plan, answer: () => system.write(hold) };
}

async function expectEachCalledOnce(system, plan) {
  expect((await system.api.reach(plan, 'completed')).steps.map(({ attempts }) => attempts)).toEqual([1, 1]);
  expect(called(system, plan)).toEqual(['a', 'b']);
  expectWholeChain(await system.api.events(plan));
}

// The slow call stays open while the other tests run, and the last test answers it.
let slow;
beforeAll(async () => void (slow = await inFirstCall(steady, { timeout: '30m' })));

describe('a run', () => {
  it('has no more calls in flight than `runs.parallel_steps`', async () => {
    const hold = unique('hold');
    const steps = [...'abcdefgh'].map((id) => step(id, 'make', { hold }, { needs: [] }));
    const plan = await steady.api.approve(await steady.api.analyze(inline(...steps)));
    await steady.untilCalls(plan, 3);
    // Another run is not held up, and gives a fourth call the time to show.
    expect((await steady.api.launch(inline(step('other', 'make')))).status).toBe('completed');
    steady.write(hold);
    expect((await steady.api.reach(plan)).status).toBe('completed');

    let inFlight = 0;
    const change = { 'step.started': 1, 'step.completed': -1 };
    expect(Math.max(...(await types(steady, plan)).map((type) => (inFlight += change[type] ?? 0)))).toBe(3);
  });
});

describe.each(['terminate', 'cancel'])('a workflow that a person ends in Temporal with %s', (verb) => {
  async function interrupted() {
    const { plan, answer } = await inFirstCall(steady);
    await withTemporal(steady, (client) => client.workflow.getHandle(plan.run.workflow_id)[verb]());
    const stopped = await steady.api.reach(plan, 'needs_attention');
    expect(stopped.run.state).toBe('interrupted');
    expect(await types(steady, plan)).toContain('run.interrupted');
    return { plan, answer };
  }

  it('has its call in flight recorded, and goes on only after `resume`', async () => {
    const { plan, answer } = await interrupted();
    answer();
    const waiting = await steady.api.when(plan, (now) => stepOf(now, 'a').status === 'completed');
    expect([waiting.status, stepOf(waiting, 'b').status]).toEqual(['needs_attention', 'pending']);

    await steady.api.do(plan, 'resume');
    await expectEachCalledOnce(steady, plan);
    expect(refusal(await steady.api.act(plan, 'resume'))).toEqual([409, 'invalid_state']);
  });

  it('can be cancelled, with its call in flight seen to its end', async () => {
    const { plan, answer } = await interrupted();
    await steady.api.do(plan, 'cancel');
    answer();
    const ended = await steady.api.reach(plan, 'cancelled');
    expect([statuses(ended.steps), called(steady, plan)]).toEqual([{ a: 'completed', b: 'cancelled' }, ['a']]);
  });
});

describe('an outage', () => {
  const folder = scratchFolder();
  const postgres = new EmbeddedServer('postgres', () => startPostgres(folder));
  const temporal = new EmbeddedServer('temporal', () => startTemporal(folder));
  let system;
  beforeAll(async () => {
    await Promise.all([postgres.start(), temporal.start()]);
    const env = { DATABASE_URL: postgres.address, TEMPORAL_ADDRESS: temporal.address };
    system = new System({ ownServers: true, env });
    await system.start();
  });
  afterAll(async () => {
    await system?.stop();
    await Promise.all([postgres.stop(), temporal.stop()]);
    await removeDataDir(folder);
  });

  it('of Temporal does not lose an approval, even if the API dies before it ends', async () => {
    const plan = await system.api.analyze(inline(step('a', 'make'), step('b', 'make')));
    await temporal.kill();
    expect((await system.api.approve(plan)).status).toBe('approved');
    await system.dev.stop('SIGKILL');
    await temporal.start();
    expect(system.calls(plan)).toEqual([]);
    await system.restart();
    await expectEachCalledOnce(system, plan);
  });

  it('in which Temporal loses its state leaves runs to go on from the rows', async () => {
    const paused = await system.api.launch(inline(step('a', 'make', { script: ['error'] })));
    const { plan, answer } = await inFirstCall(system);
    await temporal.kill();
    await removeDataDir(`${folder}/temporal`);
    await temporal.start();
    answer();
    await expectEachCalledOnce(system, plan);
    expect(await types(system, plan)).toContain('run.restarted');

    await system.api.resolve(paused, 'main.a', { action: 'retry' });
    await system.api.reach(paused, 'completed');
    expect(called(system, paused)).toEqual(['a', 'a']);
  });

  it('of Postgres does not lose a result that arrives during it', async () => {
    const { plan, answer } = await inFirstCall(system);
    await postgres.kill();
    answer();
    await until('the worker to hold the result', () => system.log().includes('the database is away'));
    expect(refusal(await system.api.act(plan, 'cancel'))).toEqual([503, 'unavailable']);
    await postgres.start();
    await expectEachCalledOnce(system, plan);
    expect(await types(system, plan)).not.toContain('step.unknown');
  });
});

describe('a worker', () => {
  const system = useSystem({
    worker: false,
    config: ({ widgets }) => {
      const { command, args } = widgets();
      // Beside the server runs a process that reads no input and ignores SIGTERM.
      const script = `(trap '' TERM; exec sleep 600) & echo $! > "stubborn-$WHO"; "$@"; wait`;
      const env = { WHO: '${WHO}' };
      return { mcpServers: { widgets: { command: 'sh', args: ['-c', script, 'sh', command, ...args], env } } };
    },
    env: { WHO: 'api' },
  });

  async function startWorker() {
    const WHO = unique('worker');
    const worker = await system.startWorker({ WHO });
    const file = system.path(`stubborn-${WHO}`);
    const stubborn = () => identify(existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0);
    return Object.assign(worker, { stubborn });
  }

  async function expectToEnd(member) {
    try {
      await until("the server's last process to end", async () => !(await isAlive(member)), 30);
    } finally {
      await sendSignal(member, 'SIGKILL');
    }
  }

  it("that is told to stop finishes its call first, takes no other, and ends its server's whole tree", async () => {
    const worker = await startWorker();
    const { plan, answer } = await inFirstCall(system);
    const stubborn = await worker.stubborn();
    const exit = worker.stop();
    await until('the worker to begin stopping', () => worker.output.includes('worker stopping'));
    answer();
    expect(await exit).toBe(0);
    expect(statuses((await system.api.read(plan)).steps)).toEqual({ a: 'completed', b: 'pending' });
    expect(await isAlive(stubborn)).toBe(false);

    const next = await startWorker();
    await expectEachCalledOnce(system, plan);
    await next.stop();
  });

  it("that is killed has its steps picked up by another, and its server's whole tree ends too", async () => {
    const worker = await startWorker();
    const hold = unique('hold');
    const steps = ['make', 'put'].map((tool) => step(tool, tool, { hold }, { needs: [] }));
    const plan = await system.api.approve(await system.api.analyze(inline(...steps)));
    await system.untilCalls(plan, 2);
    const stubborn = await worker.stubborn();
    await worker.stop('SIGKILL');
    await Promise.all([expectToEnd(stubborn), startWorker()]);
    system.write(hold);

    const paused = await system.api.reach(plan);
    expect(statuses(paused.steps)).toEqual({ make: 'unknown', put: 'completed' });
    expect(called(system, plan).sort()).toEqual(['make', 'put', 'put']);
    const puts = system.calls(plan).filter(({ tool }) => tool === 'put');
    const [first, second] = puts.map(({ meta: { 'launchgate/audit_id': ofThisTry, progressToken, ...ofTheStep } }) => ({
      ofThisTry,
      ofTheStep,
    }));
    expect(second.ofTheStep).toEqual(first.ofTheStep);
    expect(second.ofThisTry).not.toBe(first.ofThisTry);
  });
});

describe("a tool that answers after 70 s, past the MCP SDK's own timeout", () => {
  it('is one successful call', async () => {
    const [{ at }] = steady.calls(slow.plan);
    await until('the call to be that old', () => Date.now() - at > SLOW_ANSWER_MS);
    slow.answer();
    await expectEachCalledOnce(steady, slow.plan);
    expect(await types(steady, slow.plan)).not.toContain('step.unknown');
  });
});
