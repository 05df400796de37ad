import { identify, processTree, sendSignal } from '../../dist/src/platform/host/processes.js';

/** Postgres or Temporal, as `launchgate dev` runs it, with nobody to restart it behind our back. */
export class EmbeddedServer {
  /** What `launch` last gave. */
  server;

  constructor(name, launch) {
    this.name = name;
    this.launch = launch;
  }

  get address() {
    return this.server?.url ?? this.server?.address;
  }

  async start() {
    const before = this.address;
    this.server = await this.launch();
    this.leader = await identify(this.server.pid);
    if (before && before !== this.address)
      throw new Error(`another program took the port of ${this.name} while it was down`);
  }

  /** To all of its processes: Postgres has one for each connection. */
  async signal(signal) {
    // The leader first, so that it makes no process that the list lacks.
    await sendSignal(this.leader, signal);
    const tree = await processTree(this.leader, this.server.logFile);
    await Promise.all(tree.map((member) => sendSignal(member, signal)));
  }

  async kill() {
    await this.signal('SIGKILL');
    await this.server.stop(0);
  }

  async stop() {
    if (!this.server) return;
    await this.signal('SIGCONT');
    await this.server.stop(2000);
  }
}
