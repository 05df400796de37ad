import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtInRequirements } from '../../../tools/requirements.js';
import { loadConfig } from '../../platform/config/load-config.js';
import { generateKeys } from '../../platform/generated-keys.js';
import { makeDataDir } from '../../platform/host/data-dir.js';
import { writePrivateFile } from '../../platform/host/files.js';
import { tryLock } from '../../platform/host/lock.js';
import { isPortFree, LOOPBACK } from '../../platform/host/ports.js';
import { MissingRequirements, setUp } from '../../platform/host/set-up.js';
import { stopOurServers } from '../../platform/host/stop-server.js';
import { withoutTemporalSettings } from '../../platform/temporal-access.js';
import { embeddedRequirements, EmbeddedServices, type ServiceAddresses } from './embedded-services.js';

export interface DevOptions {
  /** Absolute. */
  dataDir: string;
  port: number;
  configFile?: string;
  worker: boolean;
  yes: boolean;
  env: NodeJS.ProcessEnv;
}

/** The content of dev.json. */
export interface DevInfo extends ServiceAddresses {
  api_url: string;
  pid: number;
}

export interface StopRequests {
  /** Stop, letting calls in flight finish. */
  stop: Promise<void>;
  /** Do not wait for them. */
  hurry: Promise<void>;
}

export interface DevConsole {
  report: (line: string) => void;
  ready: (info: DevInfo) => void;
  /** Called once there is something to stop; until then a signal may simply end the process. */
  listenForStop: () => StopRequests;
}

const UNFINISHED_START_WAIT_MS = 5000;
const SERVER_GRACE_MS = 10_000;
const HURRIED_SERVER_GRACE_MS = 1000;

/** Runs everything on one data folder until asked to stop. However it ends, what it started has been stopped. */
export async function runDevStack(options: DevOptions, console: DevConsole): Promise<void> {
  const { dataDir, port, env, configFile } = options;
  loadConfig(configFile, env);
  const release = await claimDataDir(dataDir);
  try {
    if (!(await isPortFree(port))) {
      throw new Error(`Cannot listen on ${LOOPBACK}:${port}. Stop what is using it, or choose another with --port.`);
    }
    await installRequirements(options, console);
    generateKeys(dataDir);
    await runUntilStopped(options, console);
  } finally {
    await rm(join(dataDir, 'dev.json'), { force: true });
    await release();
  }
}

async function claimDataDir(dataDir: string): Promise<() => Promise<void>> {
  const lock = await makeDataDir(dataDir)
    .then(() => tryLock(join(dataDir, 'dev.lock')))
    .catch((error: Error) => {
      throw new Error(`Cannot keep data in ${dataDir} (${error.message}). Choose another folder with --data-dir.`);
    });
  if ('release' in lock) return lock.release;
  throw new Error(
    `launchgate dev is already running on ${dataDir}, as process ${lock.heldBy}. ` +
      'Stop it, or give this one its own --data-dir and --port.',
  );
}

async function installRequirements({ dataDir, env, yes }: DevOptions, { report }: DevConsole): Promise<void> {
  const required = await embeddedRequirements(dataDir, env);
  try {
    // Together, so that the person is asked once.
    await setUp([...required, ...builtInRequirements], { yes, report });
  } catch (error) {
    if (!(error instanceof MissingRequirements) || required.some((one) => error.missing.includes(one))) throw error;
    report(`${error.message}\n\nStarting anyway. The built-in tools that need the above will not work.`);
  }
}

async function runUntilStopped(options: DevOptions, console: DevConsole): Promise<void> {
  const { stop, hurry } = console.listenForStop();
  const services = new EmbeddedServices(options.dataDir, options.env);
  const starting = startService(options, services);
  let ready = false;
  try {
    ready = await Promise.race([starting.then(() => true), stop.then(() => false)]);
    if (!ready) return;
    console.ready(describe(options, services));
    const watching = services.keepRunning(async (logFile) => {
      console.report(`A server ended and was started again. Its log: ${logFile}`);
      await writeDevInfo(options, services);
    });
    await Promise.race([stop, watching]);
  } finally {
    let graceMs = SERVER_GRACE_MS;
    const stopping = starting.then(
      (service) => service.stop(),
      () => {},
    );
    const impatience = [hurry.then(() => (graceMs = HURRIED_SERVER_GRACE_MS))];
    if (!ready) impatience.push(sleep(UNFINISHED_START_WAIT_MS, graceMs, { ref: false }));
    // The service first: the calls that it finishes need both servers.
    await Promise.race([stopping, ...impatience]).finally(async () => {
      await services.stop(graceMs);
      // A service that was not waited for has left the servers of its built-in tools running.
      await stopOurServers(options.dataDir, graceMs);
    });
  }
}

async function startService(options: DevOptions, services: EmbeddedServices): Promise<{ stop(): Promise<void> }> {
  // Loading the application takes as long as starting the servers.
  const [, { serve }] = await Promise.all([services.start(), import('../serve.js')]);
  await writeDevInfo(options, services);
  const { database_url, temporal_address, temporal_ui_url } = services.addresses;
  return serve({
    api: { host: LOOPBACK, port: options.port },
    worker: options.worker,
    migrate: true,
    configFile: options.configFile,
    dataDir: options.dataDir,
    env: {
      ...(options.env.TEMPORAL_ADDRESS ? options.env : withoutTemporalSettings(options.env)),
      DATABASE_URL: database_url,
      TEMPORAL_ADDRESS: temporal_address,
      TEMPORAL_UI_URL: temporal_ui_url ?? undefined,
    },
  });
}

function describe({ port }: DevOptions, services: EmbeddedServices): DevInfo {
  return { api_url: `http://${LOOPBACK}:${port}`, ...services.addresses, pid: process.pid };
}

function writeDevInfo(options: DevOptions, services: EmbeddedServices): Promise<void> {
  const text = `${JSON.stringify(describe(options, services), null, 2)}\n`;
  return writePrivateFile(join(options.dataDir, 'dev.json'), text);
}
