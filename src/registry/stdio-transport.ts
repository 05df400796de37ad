import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ReadBuffer, serializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { LIMITS } from '../domain/limits.js';
import { within } from '../platform/timers.js';
import { NeverSent } from './never-sent.js';

export interface Command {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

/** Well above the limit on a result, so that one that is too large is refused as such, and not taken for lost. */
export const MOST_MESSAGE_BYTES = 16 * LIMITS.resultBytes;

/** Its input ends only when this process does, even by `kill -9`. It then ends the process group that it was given. */
const WATCHDOG = 'read -r line; sleep 1; kill -s TERM -- "-$1" && sleep 1 && kill -s KILL -- "-$1"';

function whyNotFound(command: string): string {
  const cure = command.includes(' ') ? 'put its arguments in "args"' : 'install it, or give its whole path';
  return `the program "${command}" was not found; ${cure}`;
}

/** Unlike the SDK's, it ends the server's whole process tree, and knows when it has ended. */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** No process of the server is left, so no call of its can still land. */
  hasEnded = false;
  /** For an error at start-up only: later lines may repeat a plan's secrets. */
  stderrTail = '';
  private child?: ChildProcessWithoutNullStreams;
  private ended: Promise<void> = Promise.resolve();

  constructor(private readonly server: Command) {}

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.server;
    const child = spawn(command, args, { cwd, env: { ...getDefaultEnvironment(), ...env }, detached: true });
    await once(child, 'spawn').catch((cause: NodeJS.ErrnoException) => {
      if (cause.code !== 'ENOENT') throw cause;
      throw new Error(existsSync(cwd) ? whyNotFound(command) : `its "cwd", ${cwd}, does not exist`, { cause });
    });
    this.child = child;
    const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'launchgate-watchdog', String(child.pid)], {
      env: { PATH: process.env.PATH },
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
    });
    const buffer = new ReadBuffer({ maxBufferSize: MOST_MESSAGE_BYTES });
    child.stdout.on('data', (chunk: Buffer) => this.receive(buffer, chunk));
    child.stderr.on('data', (chunk: Buffer) => (this.stderrTail = (this.stderrTail + chunk.toString()).slice(-2000)));
    for (const emitter of [child, child.stdin, watchdog]) emitter.on('error', (error: Error) => this.onerror?.(error));
    const drained = new Promise((resolve) => child.stdout.once('close', resolve));
    this.ended = new Promise((resolve) => child.once('exit', resolve)).then(async () => {
      for (let waits = 0; this.signal('SIGKILL') && waits < 50; waits++) await sleep(20);
      this.hasEnded = !this.signal(0);
      watchdog.kill('SIGKILL');
      await within(1000, drained);
      this.child = undefined;
      this.onclose?.();
    });
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (!this.child?.stdin.writable || this.child.exitCode !== null || this.child.signalCode !== null) {
      return Promise.reject(new NeverSent('its process has ended'));
    }
    this.child.stdin.write(serializeMessage(message));
    return Promise.resolve();
  }

  async close(): Promise<void> {
    this.child?.stdin.end();
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      await within(1000, this.ended);
      if (this.child) this.signal(signal);
    }
    await this.ended;
  }

  private receive(buffer: ReadBuffer, chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch {
      this.signal('SIGKILL');
      return;
    }
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        // Many servers print a banner on standard output.
        this.onerror?.(error as Error);
      }
    }
  }

  /** Returns whether the process group still exists. */
  private signal(signal: NodeJS.Signals | 0): boolean {
    try {
      return this.child?.pid !== undefined && process.kill(-this.child.pid, signal);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== 'ESRCH';
    }
  }
}
