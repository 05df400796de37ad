import { chmod, chown, lstat, mkdir, mkdtemp, readdir, readlink, realpath, rm, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { makeDataDir } from './data-dir.js';
import { unlessMissing } from './files.js';
import { withLock } from './lock.js';
import { runProgram } from './run-program.js';
import { serverAccount, serversCanReach } from './server-account.js';

const RELOCATED = '/var/lib/launchgate';

/**
 * Makes `dataDir/name`, private to the account that servers run as, and returns its real path: give servers that one.
 * Where that account cannot reach the data folder (root, below /root), the files live below /var/lib/launchgate and
 * `dataDir/name` links to them, so no folder of the user's is opened up. For the same reason, copy in any script that
 * a server must read.
 */
export async function serverFolder(dataDir: string, name: string): Promise<string> {
  await makeDataDir(dataDir);
  const folder = join(await realpath(dataDir), name);
  return withLock(`${folder}.lock`, async () => {
    const existing = await unlessMissing(lstat(folder));
    if (!existing?.isSymbolicLink()) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      if (!(await serversCanReach(dirname(folder)))) await relocate(folder, name);
    }
    const real = await unlessMissing(realpath(folder));
    if (!real) {
      throw new Error(
        `${folder} links to ${await readlink(folder)}, which is gone. Restore it, or delete the link to start empty.`,
      );
    }
    const account = serverAccount();
    if (account) await chown(real, account.uid, account.gid);
    return real;
  });
}

async function relocate(folder: string, name: string): Promise<void> {
  await mkdir(RELOCATED, { recursive: true });
  await chmod(RELOCATED, 0o711);
  const home = await mkdtemp(join(RELOCATED, `${name}-`));
  await chmod(home, 0o711);
  // Unlike rename(), mv crosses file systems and keeps owners.
  await runProgram('mv', [folder, join(home, name)]);
  await symlink(join(home, name), folder);
}

/** Hands files that this process wrote to the servers' account. Links are not followed. */
export async function giveToServers(path: string): Promise<void> {
  const account = serverAccount();
  if (account) await runProgram('chown', ['-R', '-P', '-h', `${account.uid}:${account.gid}`, path]);
}

/** Deletes a data folder together with the server folders that had to live elsewhere. Stop its servers first. */
export async function removeDataDir(dataDir: string): Promise<void> {
  for (const entry of (await unlessMissing(readdir(dataDir, { withFileTypes: true }))) ?? []) {
    if (!entry.isSymbolicLink()) continue;
    const home = dirname(await readlink(join(dataDir, entry.name)));
    if (dirname(home) === RELOCATED) await rm(home, { recursive: true, force: true });
  }
  await rm(dataDir, { recursive: true, force: true });
}
