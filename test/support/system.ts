import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll } from '@jest/globals';
import { freePort } from '../../src/platform/host/ports.js';
import { removeDataDir } from '../../src/platform/host/server-folder.js';
import { BIN } from '../../src/platform/package-root.js';
import { Api } from './api.js';
import { query, scratchFolder, withDatabaseName } from './servers.js';
import { until } from './until.js';

const WIDGET_SERVER = fileURLToPath(new URL('widget-server.js', import.meta.url));
const OUR_VARIABLES = /^(DATABASE_URL$|TEMPORAL_|LAUNCHGATE_(ADMIN|SECRET|OLD|LOG|DATA|TASK)|AGENT_BUDGET_|PLANNER_)/;

export interface SystemOptions {
  /** Merged over a configuration that has the widget server as `widgets`, and the folder of `capsules`. */
  config?: object | ((system: System) => object | Promise<object>);
  /** A file that is served as it is, in place of `config` and `capsules`. */
  configFile?: string;
  /** File names and their text. */
  capsules?: Record<string, string>;
  env?: Record<string, string>;
  /** With false, start workers with `startWorker`. */
  worker?: boolean;
  /** A Postgres and a Temporal of its own, for a test that stops them. Their pids are in `info`. */
  ownServers?: boolean;
}

/** The built product as `launchgate dev`, on a database and a task queue of its own. */
export class System {
  readonly folder = scratchFolder();
  readonly name = `test_${randomUUID().replaceAll('-', '')}`;
  api: Api;
  /** dev.json */
  info;
  dev;
  private env;
  private port;
  private readonly children = [];

  constructor(private readonly options: SystemOptions = {}) {}

  path = (...parts) => join(this.folder, ...parts);
  write = (file, text = '') => writeFileSync(this.path(file), text);
  sql = (text, values?) => query(this.info.database_url, text, values);
  /** All that its processes have printed. */
  log = () => this.children.map((child) => child.output).join('');
  widgets = (more = {}) => ({ command: process.execPath, args: [WIDGET_SERVER, this.folder], ...more });

  /** What the widget server was really asked, by one plan or by all. */
  calls(plan?) {
    const lines = existsSync(this.path('calls.jsonl'))
      ? readFileSync(this.path('calls.jsonl'), 'utf8').split('\n')
      : [];
    const calls = lines.slice(0, -1).map((line) => JSON.parse(line));
    return calls.filter(({ meta }) => !plan || meta['launchgate/plan_id'] === plan.plan_id);
  }

  untilCalls = (plan, count) => until(`${count} calls`, () => this.calls(plan).length >= count);

  async start() {
    const { capsules = {}, config = {}, env, ownServers } = this.options;
    mkdirSync(this.path('capsules'));
    for (const [file, text] of Object.entries(capsules)) this.write(join('capsules', file), text);
    this.configure(typeof config === 'function' ? await config(this) : config);
    this.port = await freePort();
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUR_VARIABLES.test(name))),
      ...(!ownServers && (await this.onSharedServers())),
      LAUNCHGATE_ADMIN_KEY: this.name,
      ...env,
    };
    this.api = new Api(`http://127.0.0.1:${this.port}`, this.name);
    await this.restart();
    return this;
  }

  /** Takes effect in the processes that start from now on. */
  configure(config) {
    const mcpServers = { widgets: this.widgets(), ...config.mcpServers };
    this.write('launchgate.json', JSON.stringify({ capsules: ['./capsules'], ...config, mcpServers }));
  }

  /** Stops `dev` if it runs, and starts it again on the same data. `env` is added for good. */
  async restart({ config = undefined, env = {}, signal = 'SIGTERM' } = {}) {
    await this.dev?.stop(signal);
    if (config) this.configure(config);
    Object.assign(this.env, env);
    const worker = this.options.worker === false ? ['--no-worker'] : [];
    this.dev = await this.spawn(
      [BIN, 'dev', '--port', String(this.port), ...worker, ...this.flags()],
      'Launchgate is ready',
    );
    this.info = JSON.parse(readFileSync(this.path('data', 'dev.json'), 'utf8'));
  }

  startWorker(env = {}, flags = []) {
    return this.spawn([BIN, 'worker', ...this.flags(), ...flags], 'worker ready', { ...this.addresses(), ...env });
  }

  /** A second API on the same database, with a data folder and so a host queue of its own. */
  async startNeighbour() {
    const [port, folder] = [await freePort(), this.path('neighbour')];
    mkdirSync(folder, { mode: 0o700 });
    copyFileSync(this.path('data', 'keys.json'), join(folder, 'keys.json'));
    const args = [BIN, 'dev', '--port', String(port), '--no-worker', ...this.flags().slice(0, 2), '--data-dir', folder];
    const { stop } = await this.spawn(args, 'Launchgate is ready', this.addresses());
    return { api: new Api(`http://127.0.0.1:${port}`, this.name), stop };
  }

  /** The widget server over Streamable HTTP, at `http://127.0.0.1:PORT/mcp`. */
  startHttpWidgets(port) {
    return this.spawn([WIDGET_SERVER, this.folder, String(port)], 'listening');
  }

  /** Runs a command to its end, against this system's database. */
  cli(args, env = {}) {
    const options = {
      cwd: this.folder,
      env: { ...this.env, ...this.addresses(), LAUNCHGATE_DATA_DIR: this.path('data'), ...env },
    };
    return spawnSync(process.execPath, [BIN, ...args], { ...options, encoding: 'utf8', timeout: 100_000 });
  }

  async stop() {
    for (const child of this.children.toReversed()) await child.stop();
    await removeDataDir(this.path('data'));
    await removeDataDir(this.folder);
  }

  private flags = () => [
    '--config',
    this.options.configFile ?? this.path('launchgate.json'),
    '--data-dir',
    this.path('data'),
  ];
  private addresses = () => ({ DATABASE_URL: this.info.database_url, TEMPORAL_ADDRESS: this.info.temporal_address });

  private async onSharedServers() {
    const { postgres, temporal, ui } = JSON.parse(process.env.LAUNCHGATE_TEST_SERVERS);
    await query(postgres, `CREATE DATABASE ${this.name} TEMPLATE migrated`);
    const DATABASE_URL = withDatabaseName(postgres, this.name);
    return { DATABASE_URL, TEMPORAL_ADDRESS: temporal, TEMPORAL_UI_URL: ui, LAUNCHGATE_TASK_QUEUE: this.name };
  }

  /** A Node process, once it has printed `ready`. */
  private async spawn(args, ready, env = {}) {
    const spawned = spawn(process.execPath, args, { env: { ...this.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
    const exited = once(spawned, 'exit');
    const child = {
      pid: spawned.pid,
      output: '',
      signal: (signal) => spawned.kill(signal),
      /** Resolves with its exit code. A process that a failed test left in a call is ended by force. */
      stop: async (signal = 'SIGTERM') => {
        const force = setTimeout(() => spawned.kill('SIGKILL'), 30_000);
        spawned.kill(signal);
        const [code] = await exited;
        clearTimeout(force);
        return code;
      },
    };
    this.children.push(child);
    for (const stream of [spawned.stdout, spawned.stderr]) stream.on('data', (chunk) => (child.output += chunk));
    await until(ready, () => {
      if (spawned.exitCode !== null) throw new Error(`${args[1]} exited:\n${child.output}`);
      return child.output.includes(ready);
    });
    return child;
  }
}

/** A system that runs from before the tests of this file, or of this `describe`, until after them. */
export function useSystem(options?: SystemOptions) {
  const system = new System(options);
  beforeAll(() => system.start());
  afterAll(() => system.stop());
  return system;
}
