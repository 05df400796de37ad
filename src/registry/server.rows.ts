import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Tool, Unusable } from '../domain/tool.js';
import type { Health } from './health.js';

@Entity('server_rate_windows')
export class RateWindowRow {
  @PrimaryColumn('text') server!: string;
  /** When its latest calls began, oldest first. */
  @Column('timestamptz', { array: true }) calls!: Date[];
}

/** What the workers of a task queue last said of one of their servers. */
@Entity('server_reports')
export class ServerReportRow {
  @PrimaryColumn('text') server!: string;
  @PrimaryColumn('text') task_queue!: string;
  /** The last list that any of them could read. A failure leaves it as it is. */
  @Column('json', { nullable: true }) tools!: Tool[] | null;
  @Column('timestamptz', { nullable: true }) listed_at!: Date | null;
  @Column('json', { nullable: true }) failure!: Unusable | null;
  @Column('json') health!: Health;
  @Column('timestamptz') reported_at!: Date;
}

/** A data folder that has, or lately had, a worker. */
@Entity('worker_hosts')
export class WorkerHostRow {
  @PrimaryColumn('text') task_queue!: string;
  @Column('timestamptz') first_seen_at!: Date;
  @Column('timestamptz') last_seen_at!: Date;
}

@Entity('routing_turns')
export class RoutingTurnRow {
  @PrimaryColumn('text') tenant!: string;
  /** Names the servers that take turns. */
  @PrimaryColumn('text') rota!: string;
  @Column('integer') taken!: number;
}

export const SERVER_TABLES = [RateWindowRow, ServerReportRow, WorkerHostRow, RoutingTurnRow];
