import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A lookup on its way to a worker and back, encrypted. The row lasts as long as the call. */
@Entity('relayed_lookups')
export class RelayedLookupRow {
  /** Of its `lookup.started` event. */
  @PrimaryColumn('uuid') id!: string;
  @Column('text') tenant!: string;
  /** Null once a worker has taken it. */
  @Column('text', { nullable: true }) errand!: string | null;
  @Column('text', { nullable: true }) outcome!: string | null;
  @Column('timestamptz') created_at!: Date;
}
