import { readdir, readFile, readlink } from 'node:fs/promises';
import { errorCode } from './files.js';
import { runProgram } from './run-program.js';

/** One process for all time: a pid is used again, a pid with its start time is not. */
export interface ProcessId {
  pid: number;
  started: string;
}

interface ProcessEntry extends ProcessId {
  parent: number;
}

const HAS_PROC = process.platform === 'linux';
let bootId: Promise<string> | undefined;

async function readProcEntry(pid: number): Promise<ProcessEntry | undefined> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => undefined);
  if (!stat) return undefined;
  // The fields after the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, parent, threads, ticks] = [fields[0], fields[1], fields[17], fields[19]];
  // A zombie holds its ports and files until its last thread has gone.
  if ((state === 'Z' || state === 'X') && Number(threads) <= 1) return undefined;
  bootId ??= readFile('/proc/sys/kernel/random/boot_id', 'utf8').catch(() => '');
  return { pid, parent: Number(parent), started: `${(await bootId).trim()}+${ticks}` };
}

async function readPsEntries(selection: string[]): Promise<ProcessEntry[]> {
  const columns = ['pid=', 'ppid=', 'state=', 'lstart='].flatMap((column) => ['-o', column]);
  // ps exits with 1 when no process matches.
  const table = await runProgram('ps', [...selection, ...columns], { env: { LC_ALL: 'C', TZ: 'UTC' } }).catch(() => '');
  return table.split('\n').flatMap((row) => {
    const [pid, parent, state, ...started] = row.trim().split(/\s+/);
    if (!state || state.startsWith('Z')) return [];
    return [{ pid: Number(pid), parent: Number(parent), started: started.join('-') }];
  });
}

async function listProcesses(): Promise<ProcessEntry[]> {
  if (!HAS_PROC) return readPsEntries(['-A']);
  const pids = (await readdir('/proc')).map(Number).filter(Number.isInteger);
  return (await Promise.all(pids.map(readProcEntry))).filter((entry) => entry !== undefined);
}

/** Undefined if no living process has this pid. */
export async function identify(pid: number): Promise<ProcessId | undefined> {
  const entry = HAS_PROC ? await readProcEntry(pid) : (await readPsEntries(['-p', String(pid)]))[0];
  return entry && { pid, started: entry.started };
}

export async function thisProcess(): Promise<ProcessId> {
  const id = await identify(process.pid);
  if (!id) throw new Error('Cannot read the process table. Launchgate needs /proc or ps: use Linux, macOS or WSL.');
  return id;
}

export async function isAlive({ pid, started }: ProcessId): Promise<boolean> {
  return (await identify(pid))?.started === started;
}

/** Never reaches a later process that was given the same pid. */
export async function sendSignal(target: ProcessId, signal: NodeJS.Signals): Promise<void> {
  if (!(await isAlive(target))) return;
  try {
    process.kill(target.pid, signal);
  } catch (error) {
    if (errorCode(error) !== 'ESRCH') throw error;
  }
}

/**
 * A server and its descendants. Children outlive a killed parent, and those of Postgres leave its process group, so on
 * Linux they are also known by their standard error, which is the server's log.
 */
export async function processTree(leader: ProcessId | undefined, logFile: string): Promise<ProcessId[]> {
  const all = await listProcesses();
  const tree = new Set(all.filter(({ pid, started }) => pid === leader?.pid && started === leader.started));
  if (HAS_PROC) {
    const logs = await Promise.all(all.map(({ pid }) => readlink(`/proc/${pid}/fd/2`).catch(() => undefined)));
    for (const [index, entry] of all.entries()) if (logs[index] === logFile) tree.add(entry);
  }
  for (const member of tree) {
    for (const entry of all) if (entry.parent === member.pid) tree.add(entry);
  }
  return [...tree].filter(({ pid }) => pid !== process.pid);
}
