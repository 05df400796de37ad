import { realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';

export interface Account {
  uid: number;
  gid: number;
}

const NOBODY: Account = { uid: 65534, gid: 65534 };

export const isRoot = (): boolean => process.getuid?.() === 0;

/** Whom servers run as. Undefined means the current user. */
export const serverAccount = (): Account | undefined => (isRoot() ? NOBODY : undefined);

/** Whether a server can enter this folder, or run this program. Under root, nothing below a 0700 folder qualifies. */
export async function serversCanReach(path: string): Promise<boolean> {
  const account = serverAccount();
  if (!account) return true;
  for (const start of new Set([resolve(path), await realpath(path)])) {
    for (let part = start; part !== dirname(part); part = dirname(part)) {
      const { mode, uid, gid } = await stat(part);
      const searchBit = uid === account.uid ? 0o100 : gid === account.gid ? 0o010 : 0o001;
      if (!(mode & searchBit)) return false;
    }
  }
  return true;
}
