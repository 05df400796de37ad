// Bare Temporal: a worker whose one activity adds one to a number.
//   node temporal-worker.js ADDRESS TASK_QUEUE
import { fileURLToPath } from 'node:url';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';

const [address, taskQueue] = process.argv.slice(2);

Runtime.install({ logger: new DefaultLogger('WARN') });
const worker = await Worker.create({
  maxCachedWorkflows: 200,
  maxConcurrentActivityTaskExecutions: 1000,
  stickyQueueScheduleToStartTimeout: '3 seconds',
  connection: await NativeConnection.connect({ address }),
  taskQueue,
  workflowsPath: fileURLToPath(new URL('temporal-workflows.js', import.meta.url)),
  activities: { next: async (done) => done + 1 },
});
console.log('ready');
await worker.run();
