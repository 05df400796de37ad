import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { open, readFile, rename, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { unlessMissing } from './files.js';
import { withLock } from './lock.js';
import { freePort, isPortFree } from './ports.js';
import { identify, isAlive, thisProcess, type ProcessId } from './processes.js';
import { lastLines, serverSpawnOptions, type Command } from './run-program.js';
import { readRecord, serverFiles, writeRecord, type ServerFiles, type ServerRecord } from './server-record.js';
import { stopTree } from './stop-server.js';

export interface ServerSpec<Port extends string> {
  /** Unique in the data folder; names `logs/NAME.log` and `run/NAME.json`. */
  name: string;
  dataDir: string;
  /** The loopback ports that it needs. Each is the one that it had last time, else the one given here, else any. */
  ports: Record<Port, number | 'any'>;
  /** Runs as the servers' account, with only PATH and `env`. Its files belong in a `serverFolder()`. */
  command(ports: Record<Port, number>): Command;
  /** Asked until it says yes. A rejection or a slow answer counts as no. */
  isReady(ports: Record<Port, number>, signal: AbortSignal): Promise<boolean>;
  /** Runs before a new process is started, under the server's lock, when nothing of an earlier one is left. */
  prepare?(earlierPid: number | undefined): Promise<void>;
  /** Default SIGTERM. */
  stopSignal?: NodeJS.Signals;
  /** Default 60 s. */
  readyTimeoutMs?: number;
}

export interface ChildServer<Port extends string = string> {
  pid: number;
  ports: Record<Port, number>;
  logFile: string;
  isRunning(): Promise<boolean>;
  /** Ends its whole process tree, by force after `graceMs`. One that another living process launched is left to it. */
  stop(graceMs?: number): Promise<void>;
}

const GRACE_MS = 15_000;
const PROBE_MS = 2_000;
const MAX_LOG_BYTES = 10 * 1024 * 1024;

/** Resolves once the server is ready. One that still runs from an earlier start is adopted if it answers, else replaced. */
export async function startServer<Port extends string>(spec: ServerSpec<Port>): Promise<ChildServer<Port>> {
  const files = await serverFiles(spec.dataDir, spec.name);
  const { server, launcher, ports } = await withLock(files.lock, async () => {
    const earlier = await readRecord<Port>(files);
    if (earlier && (await isUsable(spec, earlier))) return adopt(files, earlier);
    await stopTree(earlier?.server, files, spec.stopSignal, PROBE_MS);
    await spec.prepare?.(earlier?.server.pid);
    return launch(spec, files, earlier?.ports);
  });
  return {
    pid: server.pid,
    ports,
    logFile: files.log,
    isRunning: () => isAlive(server),
    async stop(graceMs = GRACE_MS) {
      if (launcher.pid !== process.pid && (await isAlive(launcher))) return;
      const end = (): Promise<void> => stopTree(server, files, spec.stopSignal, graceMs);
      // With its data folder deleted, there is nowhere to take a lock, and no successor to fear.
      if (!existsSync(files.record)) return end();
      // Under the lock, so that a successor, which writes to the same log, is not taken for a leftover of this one.
      await withLock(files.lock, async () => {
        if ((await readRecord(files))?.server.pid === server.pid || (await isAlive(server))) await end();
      });
    },
  };
}

const hashOf = (command: Command): string => createHash('sha256').update(JSON.stringify(command)).digest('hex');

async function isUsable<Port extends string>(spec: ServerSpec<Port>, record: ServerRecord<Port>): Promise<boolean> {
  if (!(await isAlive(record.server))) return false;
  // One that another process is using is never replaced under it.
  if (record.launcher.pid !== process.pid && (await isAlive(record.launcher))) return true;
  return record.command === hashOf(spec.command(record.ports)) && answers(spec, record.ports);
}

async function adopt<Port extends string>(files: ServerFiles, record: ServerRecord<Port>): Promise<ServerRecord<Port>> {
  if (await isAlive(record.launcher)) return record;
  const adopted = { ...record, launcher: await thisProcess() };
  await writeRecord(files, adopted);
  return adopted;
}

async function answers<Port extends string>(spec: ServerSpec<Port>, ports: Record<Port, number>): Promise<boolean> {
  const probe = new AbortController();
  try {
    return await Promise.race([spec.isReady(ports, probe.signal), sleep(PROBE_MS, false, { signal: probe.signal })]);
  } catch {
    return false;
  } finally {
    probe.abort();
  }
}

async function launch<Port extends string>(
  spec: ServerSpec<Port>,
  files: ServerFiles,
  remembered: Record<Port, number> | undefined,
  triesLeft = 3,
): Promise<ServerRecord<Port>> {
  const ports = await choosePorts(spec.ports, remembered);
  const command = spec.command(ports);
  const logStart = await rotateLog(files.log);
  const server = await spawnDetached(spec.name, command, files.log);
  let failure = 'ended before it was ready';
  if (server) {
    const record = { ports, server, launcher: await thisProcess(), command: hashOf(command) };
    await writeRecord(files, record);
    const timeoutMs = spec.readyTimeoutMs ?? 60_000;
    const deadline = Date.now() + timeoutMs;
    while ((await isAlive(server)) && Date.now() < deadline) {
      if ((await answers(spec, ports)) && (await isAlive(server))) return record;
      await sleep(50);
    }
    if (await isAlive(server)) failure = `was not ready after ${timeoutMs / 1000} s`;
  }
  await stopTree(server, files, spec.stopSignal, PROBE_MS);
  // Another program can take a port between our look and the server's bind.
  const lostAPort = (await Promise.all(Object.values<number>(ports).map(isPortFree))).includes(false);
  if (lostAPort && triesLeft > 1) return launch(spec, files, remembered, triesLeft - 1);
  const log = (await readFile(files.log)).subarray(logStart).toString();
  throw new Error(`${spec.name} ${failure}. The end of ${files.log}:\n${lastLines(log.trim() || '(empty)')}`);
}

async function choosePorts<Port extends string>(
  wanted: Record<Port, number | 'any'>,
  remembered: Partial<Record<Port, number>> = {},
): Promise<Record<Port, number>> {
  const ports = {} as Record<Port, number>;
  for (const name of Object.keys(wanted) as Port[]) {
    const preferred: number | 'any' = wanted[name];
    ports[name] = await freePort([remembered[name], preferred === 'any' ? undefined : preferred], Object.values(ports));
  }
  return ports;
}

/** Returns where this start's lines will begin. */
async function rotateLog(logFile: string): Promise<number> {
  const size = (await unlessMissing(stat(logFile)))?.size ?? 0;
  if (size <= MAX_LOG_BYTES) return size;
  await rename(logFile, `${logFile}.1`);
  return 0;
}

async function spawnDetached(name: string, command: Command, logFile: string): Promise<ProcessId | undefined> {
  const log = await open(logFile, 'a', 0o600);
  try {
    // In a session of its own, so that Ctrl-C reaches only the launcher, which stops things in order.
    const child = spawn(command.program, command.args, {
      ...serverSpawnOptions(command),
      detached: true,
      stdio: ['ignore', log.fd, log.fd],
    });
    await once(child, 'spawn');
    child.unref();
    return child.pid === undefined ? undefined : await identify(child.pid);
  } catch (error) {
    throw new Error(`Cannot start ${name} from ${command.program}: ${(error as Error).message}`, { cause: error });
  } finally {
    await log.close();
  }
}
