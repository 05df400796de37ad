import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const START_WITHIN_MS = 120_000;

/** A Node process that can be killed, paused and started again. All that it prints goes to `logFile`. */
export class NodeService {
  /** How often it has ended by itself after it was ready. */
  crashes = 0;

  constructor(name, { args, env, ready, logFile }) {
    Object.assign(this, { name, args, env, ready, logFile });
  }

  get pid() {
    return this.child.pid;
  }

  /** Like a supervisor, it tries again if the process gives up because Postgres or Temporal is down. */
  async start() {
    for (const deadline = Date.now() + START_WITHIN_MS; Date.now() < deadline; await sleep(500)) {
      if (this.isStopped || (await this.#launch())) return;
    }
    throw new Error(`${this.name} did not start; see ${this.logFile}`);
  }

  async signal(signal) {
    this.child.kill(signal);
  }

  async kill() {
    if (!this.child) return;
    this.child.kill('SIGKILL');
    await this.exited;
  }

  async stop() {
    this.isStopped = true;
    await this.kill();
  }

  #launch() {
    const child = spawn(process.execPath, this.args, { env: this.env, stdio: ['ignore', 'pipe', 'pipe'] });
    this.child = child;
    this.exited = once(child, 'exit');
    const giveUp = setTimeout(() => child.kill('SIGKILL'), START_WITHIN_MS);
    let isReady = false;
    let output = '';
    return new Promise((resolve) => {
      const hear = (chunk) => {
        appendFileSync(this.logFile, chunk);
        if (isReady) return;
        isReady = (output += chunk).includes(this.ready);
        if (isReady) resolve(true);
      };
      for (const stream of [child.stdout, child.stderr]) stream.on('data', hear);
      child.on('exit', (_, signal) => {
        if (isReady && signal !== 'SIGKILL') this.crashes++;
        resolve(false);
      });
    }).finally(() => clearTimeout(giveUp));
  }
}
