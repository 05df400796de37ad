import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { Json } from '../domain/json.js';
import { PlanRow } from '../plans/tables/index.js';

export const MEMORY_KINDS = ['note', 'snippet', 'lesson', 'answer', 'outcome'] as const;
export type MemoryKind = (typeof MEMORY_KINDS)[number];

@Entity('memories')
@Index('memories_newest', ['tenant', 'created_at', 'id'])
@Index('memories_by_topic', ['tenant', 'topic', 'created_at', 'id'], { where: 'topic IS NOT NULL' })
@Index('memories_by_kind', ['tenant', 'kind', 'created_at', 'id'])
@Index('memories_by_session', ['tenant', 'session_id', 'created_at', 'id'], { where: 'session_id IS NOT NULL' })
@Index('memories_of_everyone', ['tenant', 'kind', 'topic', 'created_at'], { where: 'readers IS NULL' })
@Index('memories_of_subject', ['tenant', 'subject', 'kind', 'topic', 'created_at'], { where: 'readers IS NOT NULL' })
@Index('memories_by_key', ['tenant', 'key'], { unique: true })
@Index('memories_by_plan', ['plan_id'])
@Index('memories_to_embed', ['created_at'], { where: "embedding_model IS NULL AND kind <> 'answer'" })
@Index('memories_by_words', { synchronize: false })
export class MemoryRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') tenant!: string;
  @Column('text') kind!: MemoryKind;
  /** Writing under the same key again replaces the entry. */
  @Column('text') key!: string;
  @Column('text') text!: string;
  @Column('json', { nullable: true }) data!: Json;
  /** Who wrote it, or whose plan it came from. They may always read it. */
  @Column('text') subject!: string;
  /** The groups that may read it too; null for everyone in the tenant. */
  @Column('text', { array: true, nullable: true }) readers!: string[] | null;
  /** The capsule that it is about, or for an inline plan the tool. */
  @Column('text', { nullable: true }) topic!: string | null;
  @Column('text', { nullable: true }) session_id!: string | null;

  @Column('uuid', { nullable: true })
  @ForeignKey(() => PlanRow, { onDelete: 'CASCADE' })
  plan_id!: string | null;

  /** Float32, of length 1. */
  @Column('bytea', { nullable: true, select: false }) embedding?: Buffer | null;
  @Column('text', { nullable: true, select: false }) embedding_model?: string | null;
  @Column('timestamptz') created_at!: Date;
}

/** How long a tool's calls have taken lately. */
@Entity('tool_timings')
export class TimingRow {
  @PrimaryColumn('text') tenant!: string;
  @PrimaryColumn('text') tool!: string;
  @Column('integer') calls!: number;
  @Column('double precision') mean_ms!: number;
}
