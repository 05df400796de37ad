import type { DataSource } from 'typeorm';
import { Signer } from '../plans/signer.js';
import { Vault } from '../plans/vault.js';
import { Cipher } from '../platform/cipher.js';
import { assertMigrated, migrate, openDatabase } from '../platform/database.js';
import { createLogger } from '../platform/log.js';
import { databaseUrlOf, secretKeysOf } from '../platform/settings.js';
import { SealedAnswers } from '../schedules/sealed-answers.js';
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

/** Afterwards nothing stored can be read with an old secret key: no secret, and no signing key. */
export function rotateSecrets(env: NodeJS.ProcessEnv, dataDir: string): Promise<number> {
  return withCipher(env, dataDir, async (database, cipher) => {
    const count = (await new Vault(cipher).rotate(database)) + (await new SealedAnswers(cipher).rotate(database));
    await new Signer(cipher).rotate(database.manager);
    return count;
  });
}

export function rotateSigningKey(env: NodeJS.ProcessEnv, dataDir: string): Promise<string> {
  return withCipher(env, dataDir, (database, cipher) => new Signer(cipher).rotate(database.manager));
}

function withCipher<T>(
  env: NodeJS.ProcessEnv,
  dataDir: string,
  work: (database: DataSource, cipher: Cipher) => Promise<T>,
): Promise<T> {
  const cipher = new Cipher(secretKeysOf(env, dataDir));
  return withDatabase(env, async (database) => {
    await assertMigrated(database);
    return work(database, cipher);
  });
}
