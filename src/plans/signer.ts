import { calculateJwkThumbprint, CompactSign, exportJWK, generateKeyPair, importJWK, type JWK } from 'jose';
import type { EntityManager } from 'typeorm';
import { canonical } from '../domain/digest.js';
import { RECEIPT_ALGORITHM, type ReceiptClaims } from '../domain/receipt.js';
import { RecentMap } from '../domain/recent-map.js';
import type { Cipher } from '../platform/cipher.js';
import { insertRows } from '../platform/rows.js';
import { SigningKeyRow } from './tables/index.js';

export type SigningKey = { id: string; ciphertext: string };

const contextOf = (id: string): string => `signing key/${id}`;

/**
 * Signs receipts with the newest key that was encrypted under today's secret key, and makes one if there is none. So a
 * run can always end, and a new secret key brings a new signing key.
 */
export class Signer {
  /** Reading a key costs more than signing with it. */
  private readonly opened = new RecentMap<string, ReturnType<typeof importJWK>>(1);

  constructor(private readonly cipher: Cipher) {}

  async sign({ id, ciphertext }: SigningKey, claims: ReceiptClaims): Promise<string> {
    const open = (): JWK => JSON.parse(this.cipher.decrypt(ciphertext, contextOf(id))) as JWK;
    return new CompactSign(Buffer.from(canonical(claims)))
      .setProtectedHeader({ alg: RECEIPT_ALGORITHM, kid: id })
      .sign(await this.opened.obtain(ciphertext, () => importJWK(open(), RECEIPT_ALGORITHM)));
  }

  async currentKey(sql: EntityManager): Promise<SigningKey> {
    const [key] = await sql.query<SigningKey[]>(
      'SELECT id, ciphertext FROM signing_keys WHERE starts_with(ciphertext, $1) ORDER BY created_at DESC LIMIT 1',
      [this.cipher.currentPrefix],
    );
    return key ?? this.makeKey(sql);
  }

  /** Every key that has ever signed, newest first. */
  async publicKeys(sql: EntityManager): Promise<JWK[]> {
    const rows = await sql.find(SigningKeyRow, { order: { created_at: 'DESC' } });
    return rows.map(({ id, public_key }) => ({ ...public_key, kid: id, alg: RECEIPT_ALGORITHM, use: 'sig' }));
  }

  /** Makes a new key, erases the private half of all others, and returns the new one's id. */
  async rotate(sql: EntityManager): Promise<string> {
    const { id } = await this.makeKey(sql);
    await sql.query('UPDATE signing_keys SET ciphertext = NULL WHERE id <> $1 AND ciphertext IS NOT NULL', [id]);
    return id;
  }

  private async makeKey(sql: EntityManager): Promise<SigningKey> {
    const { publicKey, privateKey } = await generateKeyPair(RECEIPT_ALGORITHM, { extractable: true });
    const public_key = await exportJWK(publicKey);
    const id = await calculateJwkThumbprint(public_key);
    const ciphertext = this.cipher.encrypt(JSON.stringify(await exportJWK(privateKey)), contextOf(id));
    await insertRows(sql, SigningKeyRow, [{ id, public_key, ciphertext, created_at: new Date() }]);
    return { id, ciphertext };
  }
}
