import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { LedgerLog } from '../../bench/stack/ledger-log.js';
import { NodeService } from '../../bench/stack/node-service.js';
import { startPostgres } from '../../src/app/embedded/postgres.js';
import { runMigrations } from '../../src/app/maintenance.js';
import { freePort } from '../../src/platform/host/ports.js';
import { giveToServers, removeDataDir } from '../../src/platform/host/server-folder.js';
import { BIN } from '../../src/platform/package-root.js';
import { Api } from './api.js';
import { makeCertificates } from './certificates.js';
import { query, scratchFolder } from './servers.js';
import { startTemporalGate } from './temporal-gate.js';

const script = (path) => fileURLToPath(new URL(path, import.meta.url));
const SERVER_NAME = 'temporal.test';

/**
 * Two APIs and two workers that share no folder. They reach a Postgres of their own over TLS, and a namespace of their
 * own over mutual TLS with an API key. The ledger and widget servers are `ledger` and `widgets`.
 */
export class Cluster {
  readonly folder = scratchFolder();
  readonly namespace = `cluster-${randomUUID()}`;
  readonly ledger = new LedgerLog(join(this.folder, 'ledger.jsonl'));
  readonly certificates = makeCertificates(join(this.folder, 'tls'), SERVER_NAME);
  /** Each is a process that can be stopped and started, with its `url`. The workers are not started here. */
  apis = [];
  workers = [];
  /** The APIs, as the admin key sees them. */
  admins = [];
  env;
  gate;
  /** The namespace, reached past the gate. */
  temporal;
  private readonly ports = [];
  private readonly stops = [];

  path = (...parts) => join(this.folder, ...parts);
  sql = (text, values?) => query(this.env.DATABASE_URL, text, values);
  logOf = ({ logFile }) => readFileSync(logFile, 'utf8');

  /** What the widget server was asked by a tenant. */
  callsOf(tenant) {
    const lines = existsSync(this.path('calls.jsonl'))
      ? readFileSync(this.path('calls.jsonl'), 'utf8').split('\n')
      : [];
    const calls = lines.slice(0, -1).map((line) => JSON.parse(line));
    return calls.filter(({ meta }) => meta['launchgate/tenant'] === tenant);
  }

  async start({ config, capsules, env }) {
    const [postgres, temporal] = await Promise.all([this.startPostgres(), this.startTemporal()]);
    const keys = { LAUNCHGATE_ADMIN_KEY: randomUUID(), LAUNCHGATE_SECRET_KEY: randomUUID() };
    this.env = { PATH: process.env.PATH, ...postgres, ...temporal, ...keys, ...env };
    await runMigrations(this.env);

    const [ledgerPort, widgetPort] = [await this.port(), await this.port()];
    const tools = [
      this.service('ledger', [script('../../bench/stack/ledger-server.js'), this.ledger.file, ledgerPort], 'listening'),
      this.service('widgets', [script('widget-server.js'), this.folder, widgetPort], 'listening'),
    ];
    const mcpServers = {
      ledger: { url: `http://127.0.0.1:${ledgerPort}/mcp`, headers: { 'x-caller': '${CALLER}' } },
      widgets: { url: `http://127.0.0.1:${widgetPort}/mcp` },
      ...config.mcpServers,
    };
    mkdirSync(this.path('capsules'));
    for (const [file, text] of Object.entries(capsules)) writeFileSync(this.path('capsules', file), text);
    writeFileSync(this.path('launchgate.json'), JSON.stringify({ ...config, capsules: ['./capsules'], mcpServers }));

    for (const number of [1, 2]) {
      this.apis.push(await this.role('api', number, ['--shutdown-delay', '2s']));
      this.workers.push(await this.role('worker', number));
    }
    this.admins = this.apis.map(({ url }) => new Api(url, keys.LAUNCHGATE_ADMIN_KEY));
    await Promise.all([...tools, ...this.apis].map((each) => each.start()));
  }

  async stop() {
    for (const stop of this.stops.toReversed()) await stop();
    await removeDataDir(this.folder);
  }

  private async startPostgres() {
    const { ca, server } = this.certificates;
    await giveToServers(server.key);
    const settings = { fsync: 'off', ssl: 'on', ssl_cert_file: server.cert, ssl_key_file: server.key };
    const postgres = await startPostgres(this.folder, settings);
    this.stops.push(() => postgres.stop());
    return { DATABASE_URL: `${postgres.url.replace('127.0.0.1', 'localhost')}?sslmode=verify-full&sslrootcert=${ca}` };
  }

  private async startTemporal() {
    const { namespace, certificates } = this;
    const { temporal: address } = JSON.parse(process.env.LAUNCHGATE_TEST_SERVERS);
    const connection = await Connection.connect({ address });
    await connection.workflowService.registerNamespace({
      namespace,
      workflowExecutionRetentionPeriod: { seconds: 86_400 },
    });
    this.temporal = new Client({ connection, namespace });
    const apiKey = randomUUID();
    this.gate = await startTemporalGate(address, certificates, apiKey);
    this.stops.push(() => connection.close(), this.gate.stop);
    return {
      TEMPORAL_ADDRESS: this.gate.address,
      TEMPORAL_NAMESPACE: namespace,
      TEMPORAL_API_KEY: apiKey,
      TEMPORAL_TLS_SERVER_NAME: SERVER_NAME,
      TEMPORAL_TLS_SERVER_CA_CERT_PATH: certificates.ca,
      TEMPORAL_TLS_CLIENT_CERT_PATH: certificates.client.cert,
      TEMPORAL_TLS_CLIENT_KEY_DATA: readFileSync(certificates.client.key, 'utf8'),
    };
  }

  private async role(role, number, more = []) {
    const [name, port] = [`${role}-${number}`, await this.port()];
    const flags = ['--port', port, '--config', this.path('launchgate.json'), '--data-dir', this.path(name), ...more];
    const service = this.service(name, [BIN, role, ...flags], `${role} ready`);
    return Object.assign(service, { url: `http://127.0.0.1:${port}` });
  }

  private service(name, args, ready) {
    const env = { ...this.env, CALLER: name };
    const service = new NodeService(name, { args, ready, env, logFile: this.path(`${name}.log`) });
    this.stops.push(() => service.stop());
    return service;
  }

  private async port() {
    this.ports.push(await freePort([], this.ports));
    return String(this.ports.at(-1));
  }
}
