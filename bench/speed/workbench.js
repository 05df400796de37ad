import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { withStack } from '../stack/stack.js';

const TOOL_SERVER = fileURLToPath(new URL('tool-server.js', import.meta.url));

/** A stack with the tool server as `bench`, and the record of which calls that server must have had. */
class Workbench {
  #expected = new Map();

  constructor(stack, callLog) {
    Object.assign(this, { stack, callLog, client: stack.client, toolServer: [TOOL_SERVER, callLog] });
    this.database = new pg.Client({ connectionString: stack.postgres.address });
  }

  expectCalls(run, count) {
    this.#expected.set(run, count);
  }

  checkCalls() {
    const made = new Map();
    for (const run of readFileSync(this.callLog, 'utf8').split('\n')) made.set(run, (made.get(run) ?? 0) + 1);
    for (const [run, count] of this.#expected)
      if (made.get(run) !== count) throw new Error(`run ${run} made ${made.get(run) ?? 0} calls, not ${count}`);
  }

  /** `watch`, for a new plan. */
  async prepare(request, calls) {
    return this.watch(await this.client.analyze({ prompt: 'Measure', ...request }), calls);
  }

  /** Opens the plan's event stream. Gives the function that approves the plan and waits until it is `completed`. */
  async watch(plan, calls, withinMs) {
    const { rest } = await this.client.follow(plan, withinMs);
    this.expectCalls(plan.plan_id, calls);
    return async () => {
      const [status] = await Promise.all([rest, this.client.approve(plan)]);
      if (status !== 'completed') throw new Error(`plan ${plan.plan_id} is ${status}`);
      return plan;
    };
  }
}

/**
 * Gives what `work` gives, on a new stack with one worker, if every run made just its calls. `capsules` are definitions
 * by id. After a failure the stack's folder is kept, for its logs.
 */
export async function onWorkbench({ capsules = {}, ...options }, work) {
  const folder = mkdtempSync(join(tmpdir(), 'launchgate-tools-'));
  const [callLog, capsuleFolder] = [join(folder, 'calls'), join(folder, 'capsules')];
  writeFileSync(callLog, '');
  mkdirSync(capsuleFolder);
  for (const [id, definition] of Object.entries(capsules))
    writeFileSync(join(capsuleFolder, `${id}.yaml`), JSON.stringify({ description: id, ...definition }));
  const mcpServers = { bench: { command: process.execPath, args: [TOOL_SERVER, callLog] } };

  let bench;
  try {
    const result = await withStack({ workers: 1, mcpServers, capsules: [capsuleFolder], ...options }, async (stack) => {
      bench = new Workbench(stack, callLog);
      await bench.database.on('error', () => undefined).connect();
      return work(bench).finally(() => bench.database.end());
    });
    bench.checkCalls();
    await bench.stack.remove();
    return result;
  } catch (error) {
    if (bench) console.error(`The logs are in ${bench.stack.folder}`);
    throw error;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
