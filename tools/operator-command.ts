import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, realpath, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { BASIC_VARIABLES, inherited } from '../src/platform/host/child-environment.js';
import { errorCode, unlessMissing } from '../src/platform/host/files.js';
import { identify } from '../src/platform/host/processes.js';
import { stopTree } from '../src/platform/host/stop-server.js';

/** A program that an operator names in a server's settings. */
export const OperatorCommand = z.strictObject({
  command: z.string().min(1),
  args: z.array(z.coerce.string()).default([]),
  timeout_s: z.number().positive().max(86_400).default(900),
});
export type OperatorCommand = z.infer<typeof OperatorCommand>;

export const Variables = z.record(z.string(), z.coerce.string());

export interface Run {
  /** Where a relative `command` starts. It is never looked for in `cwd`, which a repository fills. */
  configFolder: string;
  cwd: string;
  /** Fills each `{name}` in the arguments. */
  values?: Record<string, string>;
  env?: Record<string, string>;
  input?: string;
  /** Takes what it prints, for as long as it runs. Its processes are known by this file. */
  log: string;
  /** Takes its standard output, in place of the log. */
  outputFile?: string;
  /** Gets the log, in whole lines. */
  onLines?: (text: string) => Promise<void>;
  signal: AbortSignal;
}

export interface Ending {
  /** Null unless it exited by itself. */
  code: number | null;
  /** Completes "it …". */
  summary: string;
}

const MOST_OUTPUT = 256 * 2 ** 20;
const LOOK_EVERY_MS = 100;
const GRACE_MS = 2000;

/** With no shell and none of the service's variables. When this returns, the processes that it started have ended. */
export async function runOperatorCommand({ command, args, timeout_s }: OperatorCommand, run: Run): Promise<Ending> {
  const values = new Map(Object.entries(run.values ?? {}));
  const filled = args.map((arg) => arg.replace(/\{(\w+)\}/g, (whole, name: string) => values.get(name) ?? whole));
  const program = command.includes('/') ? resolve(run.configFolder, command) : command;
  const env = { ...inherited(BASIC_VARIABLES), ...run.env };
  const log = await open(run.log, 'ax+', 0o600);
  const output = run.outputFile ? await open(run.outputFile, 'w', 0o600) : log;
  let [read, partial] = [0, ''];
  const decoder = new TextDecoder();
  const passOn = async (): Promise<void> => {
    const { size } = await log.stat();
    while (run.onLines && read < size) {
      const { buffer, bytesRead } = await log.read({ buffer: Buffer.alloc(2 ** 16), position: read });
      if (bytesRead === 0) return;
      read += bytesRead;
      const text = partial + decoder.decode(buffer.subarray(0, bytesRead), { stream: true });
      const end = text.lastIndexOf('\n') + 1;
      partial = text.slice(end, end + 2 ** 16);
      if (end > 0) await run.onLines(text.slice(0, end));
    }
  };

  let pid: number | undefined;
  let ending: Ending | undefined;
  try {
    try {
      const child = spawn(program, filled, { cwd: run.cwd, env, detached: true, stdio: ['pipe', output.fd, log.fd] });
      child.stdin?.on('error', () => {}).end(run.input);
      child.on('exit', (code, signal) => {
        ending ??= { code, summary: signal ? `was ended by ${signal}` : `exited with ${code}` };
      });
      await once(child, 'spawn');
      pid = child.pid;
    } catch (error) {
      const code = errorCode(error);
      return { code: null, summary: code === 'ENOENT' ? 'is not installed' : `could not be started (${code})` };
    }
    const leader = pid === undefined ? undefined : await identify(pid);
    const deadline = Date.now() + timeout_s * 1000;
    const stopped = (why: string): unknown => (ending ??= { code: null, summary: `was stopped: ${why}` });
    try {
      while (!ending) {
        await sleep(LOOK_EVERY_MS);
        if (run.signal.aborted) stopped('its step stopped waiting');
        if (Date.now() > deadline) stopped(`no end after ${timeout_s} s`);
        if (Math.max((await log.stat()).size, (await output.stat()).size) > MOST_OUTPUT) stopped('it printed too much');
        if (!ending) await passOn();
      }
    } finally {
      await stopTree(leader, { log: await realpath(run.log) }, 'SIGTERM', GRACE_MS);
      if (pid !== undefined) endGroup(pid);
    }
    await passOn();
    if (partial) await run.onLines?.(`${partial}\n`);
    return ending;
  } finally {
    await Promise.all([log.close(), output.close(), rm(run.log, { force: true })]);
  }
}

/** Ends what a command left running when its worker was killed. */
export async function endLeftovers(log: string): Promise<void> {
  const real = await unlessMissing(realpath(log));
  if (real) await stopTree(undefined, { log: real }, 'SIGTERM', 0);
}

function endGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // Nothing of it was left.
  }
}
