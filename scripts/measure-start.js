// How long a second `npm start` takes until /readyz answers, and how much memory the Node process holds when idle.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../dist/src/platform/host/ports.js';
import { removeDataDir } from '../dist/src/platform/host/server-folder.js';
import { startStack } from './demo/local-stack.js';

const RESTARTS = 5;
const IDLE_S = 15;

const dataDir = mkdtempSync(join(tmpdir(), 'launchgate-measure-'));
chmodSync(dataDir, 0o755);
const options = { command: ['npm', 'start', '--'], dataDir, port: await freePort(), logFile: join(dataDir, 'dev.log') };

async function timeStart(whileUp = async () => {}) {
  const began = performance.now();
  const stack = startStack(options);
  try {
    const { info } = await stack.ready;
    const seconds = (performance.now() - began) / 1000;
    await whileUp(info);
    return seconds;
  } finally {
    await stack.stop();
  }
}

async function reportMemory({ pid }) {
  await sleep(IDLE_S * 1000);
  const kibibytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' }));
  console.log(`idle memory   ${Math.round((kibibytes * 1024) / 1e6)} MB resident, ${IDLE_S} s after ready`);
}

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}`);
console.log(`first start   ${(await timeStart()).toFixed(1)} s (empty data folder)`);
const times = [];
while (times.length < RESTARTS) times.push(await timeStart(times.length === RESTARTS - 1 ? reportMemory : undefined));
const sorted = times.sort((a, b) => a - b).map((seconds) => seconds.toFixed(1));
console.log(`later starts  ${sorted[Math.floor(RESTARTS / 2)]} s (median of ${sorted.join(', ')})`);
await removeDataDir(dataDir);
