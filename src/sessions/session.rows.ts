import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { OpenQuestion } from '../domain/intake/answers.js';
import { PlanRow } from '../plans/tables/index.js';

@Entity('sessions')
@Index('sessions_newest', ['tenant', 'owner', 'updated_at', 'id'])
@Index('sessions_of_all_owners', ['tenant', 'updated_at', 'id'])
@Index('sessions_by_opener', ['opened_by'], { unique: true, where: 'opened_by IS NOT NULL' })
export class SessionRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') tenant!: string;
  @Column('text') owner!: string;
  @Column('text', { nullable: true }) title!: string | null;
  /** Set by a tool that starts a session: the repository that it is about, and the plan of that call. */
  @Column('text', { nullable: true }) about!: string | null;
  @Column('uuid', { nullable: true }) opened_by!: string | null;
  /** The lease of the message that is being handled. */
  @Column('uuid', { nullable: true }) turn!: string | null;
  @Column('timestamptz', { nullable: true }) turn_expires_at!: Date | null;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz') updated_at!: Date;
}

/** What was said. What came of it is in its plan, and is read from there. */
@Entity('session_messages')
@Index('session_messages_by_plan', ['plan_id', 'seq'])
@Index('session_messages_idempotency', ['session_id', 'idempotency_key'], {
  unique: true,
  where: 'idempotency_key IS NOT NULL',
})
export class MessageRow {
  @PrimaryColumn('uuid')
  @ForeignKey(() => SessionRow, { onDelete: 'CASCADE' })
  session_id!: string;

  @PrimaryColumn('integer') seq!: number;
  @Column('text') tenant!: string;

  @Column('uuid')
  @ForeignKey(() => PlanRow, { onDelete: 'CASCADE' })
  plan_id!: string;

  @Column('text') text!: string;
  /** Why the message was not taken. */
  @Column('text', { nullable: true }) notice!: string | null;
  /** What its reply asked. The next message answers this, and nothing else. */
  @Column('json', { nullable: true }) question!: OpenQuestion | null;
  @Column('text', { nullable: true }) idempotency_key!: string | null;
  /** Keyed, because the text may be a secret. */
  @Column('text', { nullable: true }) fingerprint!: string | null;
  @Column('timestamptz') created_at!: Date;
}
