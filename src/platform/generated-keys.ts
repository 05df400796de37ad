import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { createOnce } from './host/data-dir.js';

const GeneratedKeys = z.object({ admin_key: z.string(), secret_key: z.string() });
export type GeneratedKeys = z.infer<typeof GeneratedKeys>;

export function newApiKey(): string {
  return `lg_${randomBytes(32).toString('base64url')}`;
}

export function readGeneratedKeys(dataDir: string): GeneratedKeys | undefined {
  const file = join(dataDir, 'keys.json');
  if (!existsSync(file)) return undefined;
  try {
    return GeneratedKeys.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new Error(`${file} cannot be read. Restore it: without its secret_key, stored secrets are lost.`, { cause });
  }
}

/** Makes the keys once. They are never replaced, because stored secrets depend on them. */
export function generateKeys(dataDir: string): GeneratedKeys {
  const existing = readGeneratedKeys(dataDir);
  if (existing) return existing;
  const keys = { admin_key: newApiKey(), secret_key: randomBytes(32).toString('base64url') };
  createOnce(dataDir, 'keys.json', `${JSON.stringify(keys, null, 2)}\n`);
  return readGeneratedKeys(dataDir) ?? keys;
}
