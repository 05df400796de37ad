import { randomUUID } from 'node:crypto';
import { chmodSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startPostgres } from '../../dist/src/app/embedded/postgres.js';
import { startTemporal } from '../../dist/src/app/embedded/temporal.js';
import { runMigrations } from '../../dist/src/app/maintenance.js';
import { freePort } from '../../dist/src/platform/host/ports.js';
import { removeDataDir, serverFolder } from '../../dist/src/platform/host/server-folder.js';
import { BIN } from '../../dist/src/platform/package-root.js';
import { Client } from './client.js';
import { EmbeddedServer } from './embedded-server.js';
import { LedgerLog } from './ledger-log.js';
import { NodeService } from './node-service.js';

const LEDGER_SERVER = fileURLToPath(new URL('ledger-server.js', import.meta.url));

/** The built product on loopback, each part a process of its own, with the ledger server as `ledger`. */
export class Stack {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'launchgate-bench-')));
  postgres = new EmbeddedServer('postgres', () => startPostgres(this.folder));
  temporal = new EmbeddedServer('temporal', () => startTemporal(this.folder));
  ledger = new LedgerLog(join(this.folder, 'ledger.jsonl'));
  workers = [];
  peers = [];

  /**
   * `workerFlags` are for Node. `mcpServers` are configured beside the ledger. `databaseVia` is given Postgres's address,
   * and gives the one that the product uses. Other keys go into the configuration.
   */
  constructor({
    workers = 2,
    workerFlags = [],
    mcpServers = {},
    env = {},
    databaseVia = (url) => url,
    ...config
  } = {}) {
    this.options = { workers, workerFlags, mcpServers, env, databaseVia, config };
    // Under root, Postgres and Temporal run as another user.
    chmodSync(this.folder, 0o755);
  }

  get services() {
    return [this.api, ...this.workers, this.tools, ...this.peers].filter(Boolean);
  }

  async start() {
    await Promise.all([this.postgres.start(), this.temporal.start()]);
    const apiPort = await freePort();
    const toolPort = await freePort([], [apiPort]);
    const env = {
      PATH: process.env.PATH,
      DATABASE_URL: await this.options.databaseVia(this.postgres.address),
      TEMPORAL_ADDRESS: this.temporal.address,
      LAUNCHGATE_ADMIN_KEY: randomUUID(),
      LAUNCHGATE_SECRET_KEY: randomUUID(),
      ...this.options.env,
    };
    await runMigrations(env);

    const config = join(this.folder, 'launchgate.json');
    const ledger = { url: `http://127.0.0.1:${toolPort}/mcp`, headers: { 'x-caller': '${CALLER}' } };
    const mcpServers = { ledger, ...this.options.mcpServers };
    writeFileSync(config, JSON.stringify({ ...this.options.config, mcpServers }));
    const flags = ['--config', config, '--data-dir', join(this.folder, 'data')];
    const service = (name, args, ready) =>
      new NodeService(name, { args, ready, env: { ...env, CALLER: name }, logFile: join(this.folder, `${name}.log`) });

    this.tools = service('tools', [LEDGER_SERVER, this.ledger.file, String(toolPort)], 'listening');
    this.api = service('api', [BIN, 'api', '--port', String(apiPort), ...flags], 'api ready');
    this.workers = Array.from({ length: this.options.workers }, (_, index) =>
      service(`worker-${index + 1}`, [...this.options.workerFlags, BIN, 'worker', ...flags], 'worker ready'),
    );
    this.client = new Client(`http://127.0.0.1:${apiPort}`, env.LAUNCHGATE_ADMIN_KEY);
    await Promise.all(this.services.map((each) => each.start()));
  }

  /** A Node program that is no part of the product, and ends with the stack. It prints `ready` when it is. */
  async startPeer(name, args) {
    const env = { PATH: process.env.PATH };
    const peer = new NodeService(name, { args, env, ready: 'ready\n', logFile: join(this.folder, `${name}.log`) });
    this.peers.push(peer);
    await peer.start();
  }

  /** Deletes every workflow. Temporal must be down. */
  async wipeTemporal() {
    const folder = await serverFolder(this.folder, 'temporal');
    for (const end of ['', '-wal', '-shm']) await rm(join(folder, `temporal.db${end}`), { force: true });
  }

  async stop() {
    await Promise.all(this.services.map((each) => each.stop()));
    await Promise.all([this.postgres.stop(), this.temporal.stop()]);
  }

  remove() {
    return removeDataDir(this.folder);
  }
}

const running = new Set();
const interrupt = () => void Promise.all([...running].map((stack) => stack.stop())).then(() => process.exit(130));

/** For a command: leaves no process behind, paused or not, even after Ctrl-C. */
export async function withStack(options, work) {
  const stack = new Stack(options);
  if (running.add(stack).size === 1) process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    await stack.start();
    return await work(stack);
  } finally {
    await stack.stop();
    running.delete(stack);
    if (running.size === 0) process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}
