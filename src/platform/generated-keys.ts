import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOnce } from './host/data-dir.js';

export interface GeneratedKeys {
  admin_key: string;
  secret_key: string;
}

export function newApiKey(): string {
  return `lg_${randomBytes(32).toString('base64url')}`;
}

export function readGeneratedKeys(dataDir: string): GeneratedKeys | undefined {
  const file = join(dataDir, 'keys.json');
  if (!existsSync(file)) return undefined;
  try {
    const { admin_key, secret_key } = JSON.parse(readFileSync(file, 'utf8')) as Record<string, unknown>;
    if (typeof admin_key !== 'string' || typeof secret_key !== 'string') throw new Error('a key is missing');
    return { admin_key, secret_key };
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
