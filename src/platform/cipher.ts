import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';

const FORMAT = 'v1';
const TAG_BYTES = 16;

export class UnknownKey extends Error {}

function derive(key: string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync('sha256', key, 'launchgate', purpose, bytes));
}

function idOf(key: string): string {
  return derive(key, 'key id', 6).toString('hex');
}

/** AES-256-GCM. `context` ties a ciphertext to its row, so that it cannot be moved to another. */
export class Cipher {
  /** What everything encrypted with the current key starts with. */
  readonly currentPrefix: string;
  private readonly current: Buffer;
  private readonly byId: ReadonlyMap<string, Buffer>;
  private readonly fingerprintKeys: Buffer[];

  constructor(keys: readonly [current: string, ...old: string[]]) {
    this.currentPrefix = `${FORMAT}.${idOf(keys[0])}.`;
    this.current = derive(keys[0], 'encryption', 32);
    this.byId = new Map(keys.map((key) => [idOf(key), derive(key, 'encryption', 32)]));
    this.fingerprintKeys = keys.map((key) => derive(key, 'fingerprint', 32));
  }

  encrypt(text: string, context: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.current, nonce).setAAD(Buffer.from(context));
    const sealed = Buffer.concat([cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()]);
    return `${this.currentPrefix}${nonce.toString('base64url')}.${sealed.toString('base64url')}`;
  }

  decrypt(stored: string, context: string): string {
    const [, id = '', nonce = '', body = ''] = stored.split('.');
    const key = this.byId.get(id);
    if (!key) {
      throw new UnknownKey(
        'a secret was encrypted with another key; add that key to LAUNCHGATE_OLD_SECRET_KEYS and restart',
      );
    }
    const sealed = Buffer.from(body, 'base64url');
    const decipher = createDecipheriv('aes-256-gcm', key, Buffer.from(nonce, 'base64url'), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(context)).setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(0, -TAG_BYTES)), decipher.final()]).toString('utf8');
  }

  /** The same for the same text, and useless for guessing it without the key. */
  fingerprint(text: string): string {
    return this.fingerprints(text)[0] ?? '';
  }

  /** Under the current key, then under each old one. */
  fingerprints(text: string): string[] {
    return this.fingerprintKeys.map((key) => createHmac('sha256', key).update(text).digest('hex').slice(0, 32));
  }
}
