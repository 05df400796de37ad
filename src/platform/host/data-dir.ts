import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';

export function defaultDataDir(): string {
  return resolve(process.env.LAUNCHGATE_DATA_DIR || '.launchgate');
}

/** Private, except that under root the servers' account may pass through. A folder that exists keeps its mode. */
export async function makeDataDir(dataDir: string): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: process.getuid?.() === 0 ? 0o711 : 0o700 });
}
