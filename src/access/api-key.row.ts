import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Role } from '../domain/principal.js';

@Entity('api_keys')
@Index('api_keys_by_hash', ['hash'], { unique: true })
@Index('api_keys_by_tenant', ['tenant', 'id'])
export class ApiKeyRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') tenant!: string;
  @Column('text') subject!: string;
  @Column('text', { array: true }) roles!: Role[];
  @Column('text', { array: true }) groups!: string[];
  @Column('text', { array: true, nullable: true }) tools!: string[] | null;
  /** Its maker first, then the maker of that one's key, and so on. */
  @Column('text', { array: true }) made_by!: string[];
  /** SHA-256 is enough: a key has 256 random bits. */
  @Column('text') hash!: string;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz', { nullable: true }) expires_at!: Date | null;
  @Column('timestamptz', { nullable: true }) revoked_at!: Date | null;
  @Column('text', { nullable: true }) revoked_by!: string | null;
}
