import type { DataSource } from 'typeorm';
import { Vault } from '../plans/vault.js';
import { Cipher } from '../platform/cipher.js';
import { assertMigrated, migrate, openDatabase } from '../platform/database.js';
import { createLogger } from '../platform/log.js';
import { databaseUrlOf, secretKeysOf } from '../platform/settings.js';
import { SCHEMA } from './schema.js';

export async function withDatabase<T>(env: NodeJS.ProcessEnv, work: (database: DataSource) => Promise<T>): Promise<T> {
  const database = await openDatabase(databaseUrlOf(env), SCHEMA, createLogger(env));
  try {
    return await work(database);
  } finally {
    await database.destroy();
  }
}

export function runMigrations(env: NodeJS.ProcessEnv): Promise<string[]> {
  return withDatabase(env, migrate);
}

export function rotateSecrets(env: NodeJS.ProcessEnv, dataDir: string): Promise<number> {
  const vault = new Vault(new Cipher(secretKeysOf(env, dataDir)));
  return withDatabase(env, async (database) => {
    await assertMigrated(database);
    return vault.rotate(database);
  });
}
