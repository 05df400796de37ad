import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Client, Connection } from '@temporalio/client';
import { freePort } from '../../../dist/src/platform/host/ports.js';

export const PEER_LABELS = {
  activities: 'Temporal, empty activities',
  localActivities: 'Temporal, empty local activities',
  dbos: 'DBOS',
  noEngine: 'no engine: the call between two commits',
};

const TASK_QUEUE = 'bare';
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

async function installDbos() {
  const changedAt = (path) => statSync(here(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changedAt('dbos/node_modules/.package-lock.json') < changedAt('dbos/package-lock.json'))
    await promisify(execFile)('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: here('dbos') });
}

/** Starts a program that uses `serveRuns`, and gives the function that has it make `count` calls in a row. */
async function startCaller(bench, name, program) {
  const port = await freePort();
  await bench.stack.startPeer(name, [here(program), bench.stack.postgres.address, String(port), ...bench.toolServer]);
  return async (count) => {
    const run = randomUUID();
    bench.expectCalls(run, count);
    const response = await fetch(`http://127.0.0.1:${port}/${run}/${count}`, { method: 'POST' });
    const text = await response.text();
    if (!response.ok) throw new Error(`${name} failed: ${text}`);
  };
}

/** Calls `work` with the peers, on the workbench's Postgres and Temporal. Each runs `count` steps in a row to their end. */
export async function withPeers(bench, work) {
  const { address } = bench.stack.temporal;
  await installDbos();
  const dbos = await startCaller(bench, 'dbos', 'dbos/main.js');
  const noEngine = await startCaller(bench, 'no-engine', 'no-engine.js');
  await bench.stack.startPeer('bare-worker', [here('temporal-worker.js'), address, TASK_QUEUE]);

  const connection = await Connection.connect({ address });
  const { workflow } = new Client({ connection });
  const bare = (name) => async (count) => {
    const done = await workflow.execute(name, { taskQueue: TASK_QUEUE, workflowId: randomUUID(), args: [count] });
    if (done !== count) throw new Error(`${name} ran ${done} activities, not ${count}`);
  };
  try {
    return await work({ activities: bare('ordinary'), localActivities: bare('local'), dbos, noEngine });
  } finally {
    await connection.close();
  }
}
