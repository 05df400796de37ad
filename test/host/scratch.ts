import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { serverAccount, serversCanReach } from '../../src/platform/host/server-account.js';
import { removeDataDir } from '../../src/platform/host/server-folder.js';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

const cleanUps = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}, 120_000);

/** Runs after the file's tests, the latest first. */
export const atEnd = (cleanUp) => void cleanUps.push(cleanUp);

export function scratchFolder(mode = 0o755) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'launchgate-host-')));
  chmodSync(folder, mode);
  atEnd(async () => {
    await removeDataDir(join(folder, 'data'));
    await removeDataDir(folder);
  });
  return folder;
}

export async function until(what, probe) {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await sleep(50)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** A process with no terminal, whose output is collected. */
export function launch(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const run = {
    pid: child.pid,
    output: '',
    exitCode: once(child, 'close').then(([code]) => code),
    hasEnded: () => child.exitCode !== null || child.signalCode !== null,
    signal: (signal) => child.kill(signal),
    type: (text) => child.stdin.write(text),
    stop: (signal = 'SIGTERM') => (child.kill(signal), run.exitCode),
    prints: (pattern) =>
      until(pattern, () => {
        const match = pattern.exec(run.output);
        if (!match && child.stdout.closed && child.stderr.closed) throw new Error(`ended with:\n${run.output}`);
        return match;
      }),
  };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (run.output += chunk));
  atEnd(() => run.stop());
  return run;
}

/** Runs a module's text in a process of its own. `host('lock')` in it imports that file of the built host layer. */
export function launchScript(text, { root = projectRoot, node = process.execPath, ...options } = {}) {
  const prelude = `const host = (name) => import(${JSON.stringify(join(root, 'dist/src/platform/host/'))} + name + '.js');`;
  return launch(node, ['--input-type=module', '--eval', prelude + text], options);
}

/** The path itself, or a copy where an unprivileged account cannot get at it, as in root's home. */
export async function reachable(path) {
  if (await serversCanReach(path)) return path;
  const copy = join(scratchFolder(), 'copy');
  execFileSync('cp', ['-a', `${path}`, copy]);
  chmodSync(copy, 0o755);
  return copy;
}

/** Options that run a process as someone who is not root, in an empty home. */
export async function ordinaryUser() {
  const home = scratchFolder(0o700);
  const account = serverAccount();
  if (account) chownSync(home, account.uid, account.gid);
  const [root, node] = [await reachable(projectRoot), await reachable(process.execPath)];
  return { ...account, root, node, cwd: home, env: { PATH: process.env.PATH, HOME: home } };
}
