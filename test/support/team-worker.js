// A worker that some other team runs: node team-worker.js ADDRESS TASK_QUEUE
import { fileURLToPath } from 'node:url';
import { NativeConnection, Worker } from '@temporalio/worker';

const [address, taskQueue] = process.argv.slice(2);
const connection = await NativeConnection.connect({ address });
const workflowsPath = fileURLToPath(new URL('team-workflows.js', import.meta.url));
const worker = await Worker.create({ connection, taskQueue, workflowsPath });
console.log('team worker ready');
await worker.run();
await connection.close();
