// Whether Temporal's development server honours fairness keys, and what they cost: node bench/fairness-keys.js
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Client, Connection } from '@temporalio/client';
import { temporalRequirement, TUNING } from '../dist/src/app/embedded/temporal.js';
import { freePort } from '../dist/src/platform/host/ports.js';
import { need } from '../dist/src/platform/host/set-up.js';

const BACKLOG = 200;
const ROUNDS = 100;

const stops = [];
try {
  const servers = {
    'as shipped': await startServer([]),
    'with fairness': await startServer(['matching.enableFairness=true']),
  };
  const times = new Map(Object.values(servers).map((server) => [server, []]));
  for (let round = 0; round < ROUNDS; round++) for (const [server, ms] of times) ms.push(await handOverMs(server));
  for (const [name, server] of Object.entries(servers)) {
    const median = times.get(server).sort((left, right) => left - right)[ROUNDS / 2];
    const place = await placeBehindFlood(server);
    console.log(`${name}: served ${place} of ${BACKLOG + 1}; start to first task ${median.toFixed(1)} ms (median)`);
  }
} finally {
  for (const stop of stops.reverse()) await stop();
}

async function startServer(settings) {
  const port = await freePort();
  const values = [...TUNING, ...settings].flatMap((setting) => ['--dynamic-config-value', setting]);
  const args = ['server', 'start-dev', '--headless', '--ip', '127.0.0.1', '--port', String(port), ...values];
  const child = spawn(await need(temporalRequirement), args, { stdio: ['ignore', 'pipe', 'ignore'] });
  stops.push(() => child.kill());
  await once(child.stdout, 'data');
  const connection = await Connection.connect({ address: `127.0.0.1:${port}` });
  stops.push(() => connection.close());
  const { workflow, workflowService } = new Client({ connection });
  return {
    start: (taskQueue, fairnessKey) =>
      workflow.start(fairnessKey, { workflowId: randomUUID(), taskQueue, priority: { fairnessKey } }),
    /** Takes the next task, as a worker would, and gives its workflow's key. */
    async take(name) {
      const task = await connection.withDeadline(Date.now() + 30_000, () =>
        workflowService.pollWorkflowTaskQueue({ namespace: 'default', taskQueue: { name } }),
      );
      await workflowService.respondWorkflowTaskCompleted({ namespace: 'default', taskToken: task.taskToken });
      return task.workflowType.name;
    },
  };
}

async function handOverMs({ start, take }) {
  const begun = performance.now();
  await Promise.all([take('latency'), start('latency', 'one')]);
  return performance.now() - begun;
}

async function placeBehindFlood({ start, take }) {
  for (let count = 0; count < BACKLOG; count++) await start('order', 'flood');
  await start('order', 'other');
  let place = 1;
  while ((await take('order')) !== 'other') place++;
  return place;
}
