import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Identity } from '../../domain/database-identity.js';

/** Which database these rows were last used in. A copy carries the row of its original, and so gives itself away. */
@Entity('database_identity')
export class IdentityRow {
  @PrimaryColumn('boolean') is_only!: true;
  @Column('json') facts!: Identity;
}

/** A time when the database may have lost commits. */
@Entity('restores')
export class RestoreRow {
  @PrimaryColumn('integer') number!: number;
  @Column('text') cause!: string;
  @Column('timestamptz') noticed_at!: Date;
  /** Null until every unfinished plan is held. */
  @Column('timestamptz', { nullable: true }) held_at!: Date | null;
  /** When someone said that nothing was lost. */
  @Column('timestamptz', { nullable: true }) lifted_at!: Date | null;
  @Column('text', { nullable: true }) lift_reason!: string | null;
}
