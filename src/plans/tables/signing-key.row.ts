import type { JWK } from 'jose';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Never deleted: its public half verifies the receipts that it signed. */
@Entity('signing_keys')
export class SigningKeyRow {
  /** The RFC 7638 thumbprint, and a signature's `kid`. */
  @PrimaryColumn('text') id!: string;
  @Column('json') public_key!: JWK;
  /** The private half, encrypted. Erased when the key is retired. */
  @Column('text', { nullable: true }) ciphertext!: string | null;
  @Column('timestamptz') created_at!: Date;
}
