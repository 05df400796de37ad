// DBOS: a workflow whose every step is one MCP call, with one checkpoint and no audit.
import { DBOS } from '@dbos-inc/dbos-sdk';
import { databaseUrl, post, serveRuns } from '../serve-runs.js';

async function inARow(run, count) {
  for (let step = 0, result; step < count; step++)
    result = await DBOS.runStep(() => post(run, result), { name: 'post' });
}
const workflow = DBOS.registerWorkflow(inARow);

DBOS.setConfig({ name: 'peer', systemDatabaseUrl: databaseUrl, systemDatabasePoolSize: 20, logLevel: 'warn' });
await DBOS.launch();
serveRuns(workflow);
