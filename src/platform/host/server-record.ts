import { mkdir, readdir, readFile, realpath } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { makeDataDir } from './data-dir.js';
import { unlessMissing, writePrivateFile } from './files.js';
import type { ProcessId } from './processes.js';

/** What one start of a server leaves for the next. It outlives the server, to remember the ports. */
export interface ServerRecord<Port extends string = string> {
  ports: Record<Port, number>;
  server: ProcessId;
  /** The process that is to stop the server. */
  launcher: ProcessId;
  /** A hash of the command, so that a server started with other settings is not adopted. */
  command: string;
}

export interface ServerFiles {
  record: string;
  lock: string;
  log: string;
}

/** Outside the server's own folder: a server cannot name another process for us to stop. */
export async function serverFiles(dataDir: string, name: string): Promise<ServerFiles> {
  await makeDataDir(dataDir);
  const root = await realpath(dataDir);
  for (const folder of ['run', 'logs']) await mkdir(join(root, folder), { recursive: true, mode: 0o700 });
  return {
    record: join(root, 'run', `${name}.json`),
    lock: join(root, 'run', `${name}.lock`),
    log: join(root, 'logs', `${name}.log`),
  };
}

/** The name of every server that has been started on this data folder. */
export async function recordedServers(dataDir: string): Promise<string[]> {
  const files = (await unlessMissing(readdir(join(dataDir, 'run')))) ?? [];
  return files.filter((file) => file.endsWith('.json')).map((file) => basename(file, '.json'));
}

export async function readRecord<Port extends string>(files: ServerFiles): Promise<ServerRecord<Port> | undefined> {
  const text = await unlessMissing(readFile(files.record, 'utf8'));
  try {
    const record = JSON.parse(text ?? '{}') as Partial<ServerRecord<Port>>;
    return record.ports && record.server && record.launcher ? (record as ServerRecord<Port>) : undefined;
  } catch {
    // A damaged record costs only the remembered ports.
    return undefined;
  }
}

export function writeRecord(files: ServerFiles, record: ServerRecord): Promise<void> {
  return writePrivateFile(files.record, `${JSON.stringify(record, null, 2)}\n`);
}
