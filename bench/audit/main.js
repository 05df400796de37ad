// npm run bench:audit -- [--commits N] [--repository PATH]
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { identify, processTree } from '../../dist/src/platform/host/processes.js';
import { describeMachine } from '../stack/machine.js';
import { withStack } from '../stack/stack.js';
import { processorMs } from '../stack/usage.js';
import { makeHistory } from './make-history.js';

const TARGET = { seconds: 30, megabytes: 500 };
const { values } = parseArgs({
  options: { commits: { type: 'string', default: '10000' }, repository: { type: 'string' } },
});

/** Of the worker, git and the scanners together. It reads /proc, and so needs Linux. */
async function residentMegabytes(worker) {
  const sizes = (await processTree(worker, '')).map(({ pid }) => {
    try {
      return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
    } catch {
      return 0;
    }
  });
  return (sizes.reduce((sum, kibibytes) => sum + kibibytes, 0) * 1024) / 1e6;
}

const processorSeconds = ({ pid }) => processorMs(pid) / 1000;

async function measure({ client, workers }, repo_path) {
  const worker = await identify(workers[0].pid);
  const idle = await residentMegabytes(worker);
  const before = processorSeconds(worker);
  const answers = { repo_path, repo_rating: 5, potential: 'Mid', reasoning: 'A benchmark' };
  const plan = await client.approve(await client.analyze({ prompt: 'Audit', capsule: 'repo_audit_v1', answers }));
  const running = client.atRest(plan, 600_000);
  let done;
  let peak = idle;
  while (!(done = await Promise.race([running, sleep(200)]))) peak = Math.max(peak, await residentMegabytes(worker));
  if (done.status !== 'completed') throw new Error(`the plan is ${done.status}: ${JSON.stringify(done.steps)}`);
  const seconds = (Date.parse(done.completed_at) - Date.parse(done.started_at)) / 1000;
  return { seconds, processor: processorSeconds(worker) - before, idle, peak, outputs: done.outputs };
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'launchgate-bench-')));
try {
  const path = values.repository ? realpathSync(values.repository) : join(scratch, 'history');
  if (!values.repository) await makeHistory(path, Number(values.commits));
  const mcpServers = { repo_audit: { settings: { skip: ['trivy_config', 'trivy_dependencies', 'osv_scanner'] } } };
  const [stack, { seconds, processor, idle, peak, outputs }] = await withStack(
    { workers: 1, repositories: [path], mcpServers },
    async (running) => [running, await measure(running, path)],
  );
  await stack.remove();

  const ran = outputs.scanners.filter(({ status }) => status === 'ran');
  if (ran.length !== 3) throw new Error(`a built-in scanner did not run: ${JSON.stringify(outputs.scanners)}`);
  console.log(describeMachine());
  console.log(`${ran[0].detail}; findings: ${ran.map(({ name, findings }) => `${findings} ${name}`).join(', ')}`);
  console.log(
    `${seconds.toFixed(1)} s, with ${processor.toFixed(1)} s of processor time (target: under ${TARGET.seconds})`,
  );
  console.log(`${peak.toFixed(0)} MB at the peak, ${idle.toFixed(0)} MB idle (target: under ${TARGET.megabytes})`);
  if (seconds >= TARGET.seconds || peak >= TARGET.megabytes) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
