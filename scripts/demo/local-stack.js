import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Launchgate } from '../../dist/src/client/index.js';
import { signInToken } from '../../dist/src/platform/sign-in-token.js';

const READY_TIMEOUT_MS = 300_000;

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** The `launchgate dev` that is ready on this data folder, if there is one. */
export async function findStack(dataDir) {
  const file = join(dataDir, 'dev.json');
  if (!existsSync(file)) return undefined;
  const info = readJson(file);
  try {
    // A dev.json may be left from a killed process, and its port may be another stack's by now.
    process.kill(info.pid, 0);
    if (!(await fetch(`${info.api_url}/readyz`, { signal: AbortSignal.timeout(2000) })).ok) return undefined;
  } catch {
    return undefined;
  }
  const key = process.env.LAUNCHGATE_ADMIN_KEY || readJson(join(dataDir, 'keys.json')).admin_key;
  return { info, api: new Launchgate({ url: info.api_url, key }), signIn: `#key=${signInToken(key.trim())}` };
}

/** Starts `command`, which must lead to `launchgate dev`. Await `ready` for its dev.json and a client. */
export function startStack({ command, dataDir, port, logFile, ...spawnOptions }) {
  const log = openSync(logFile, 'w', 0o600);
  const [program, ...args] = [...command, '--data-dir', dataDir, '--port', String(port)];
  const child = spawn(program, args, { ...spawnOptions, stdio: ['ignore', log, log] });
  closeSync(log);
  const ended = once(child, 'exit');
  const failure = (what) => {
    const tail = readFileSync(logFile, 'utf8').trimEnd().split('\n').slice(-15).join('\n');
    return new Error(`launchgate dev ${what}. The end of ${logFile}:\n${tail}`);
  };

  async function untilReady() {
    for (const deadline = Date.now() + READY_TIMEOUT_MS; Date.now() < deadline; await sleep(50)) {
      if (child.exitCode !== null || child.signalCode !== null) throw failure('ended before it was ready');
      const stack = await findStack(dataDir);
      if (stack) return stack;
    }
    throw failure(`was not ready after ${READY_TIMEOUT_MS / 1000} s`);
  }

  async function stop(signal = 'SIGTERM') {
    child.kill(signal);
    await ended;
  }

  return { ready: untilReady(), ended, stop, failure };
}
