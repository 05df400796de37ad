import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { withLock } from './lock.js';
import { processTree, sendSignal } from './processes.js';
import { readRecord, serverFiles } from './server-record.js';

const GIVE_UP_MS = 15_000;

/** For a server whose data is about to be deleted: kills it, whoever launched it, and removes its record and logs. */
export async function discardServer(dataDir: string, name: string): Promise<void> {
  const files = await serverFiles(dataDir, name);
  await withLock(files.lock, async () => {
    const leader = (await readRecord(files))?.server;
    const deadline = Date.now() + GIVE_UP_MS;
    for (
      let tree = await processTree(leader, files.log);
      tree.length > 0;
      tree = await processTree(leader, files.log)
    ) {
      if (Date.now() > deadline) {
        throw new Error(`${name} does not end (process ${tree[0]?.pid}). Check the machine's disks, then try again.`);
      }
      for (const member of tree) await sendSignal(member, 'SIGKILL');
      await sleep(25);
    }
    for (const file of [files.log, `${files.log}.1`, files.record]) await rm(file, { force: true });
  });
}
