import { setTimeout as sleep } from 'node:timers/promises';
import { withLock } from './lock.js';
import { isAlive, processTree, sendSignal, type ProcessId } from './processes.js';
import { readRecord, recordedServers, serverFiles, type ServerFiles } from './server-record.js';

const KILL_WAIT_MS = 15_000;

/** For a launcher that must leave before the owners of its servers have stopped them. */
export async function stopOurServers(dataDir: string, graceMs: number): Promise<void> {
  const stopIfOurs = async (name: string): Promise<void> => {
    const files = await serverFiles(dataDir, name);
    await withLock(files.lock, async () => {
      const record = await readRecord(files);
      if (record?.launcher.pid === process.pid) await stopTree(record.server, files, 'SIGTERM', graceMs);
    });
  };
  await Promise.all((await recordedServers(dataDir)).map(stopIfOurs));
}

/** Asks the leader to stop, and after `graceMs` kills whatever is left of it and its descendants. */
export async function stopTree(
  leader: ProcessId | undefined,
  files: Pick<ServerFiles, 'log'>,
  signal: NodeJS.Signals = 'SIGTERM',
  graceMs: number,
): Promise<void> {
  const tree = await processTree(leader, files.log);
  if (leader) {
    await sendSignal(leader, signal);
    // A suspended process would never see the signal.
    await sendSignal(leader, 'SIGCONT');
    await untilGone([leader], graceMs);
  }
  tree.push(...(await processTree(leader, files.log)));
  for (const member of tree) await sendSignal(member, 'SIGKILL');
  await untilGone(tree, KILL_WAIT_MS);
}

async function untilGone(processes: ProcessId[], timeoutMs: number): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  while (Date.now() < deadline && (await Promise.all(processes.map(isAlive))).includes(true)) await sleep(25);
}
