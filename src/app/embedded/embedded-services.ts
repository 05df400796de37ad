import { setTimeout as sleep } from 'node:timers/promises';
import type { Requirement } from '../../platform/host/requirement.js';
import { postgresRequirement } from './postgres-requirement.js';
import { clusterVersion, startPostgres, type EmbeddedPostgres } from './postgres.js';
import { startTemporal, temporalRequirement, type EmbeddedTemporal } from './temporal.js';

/** Where Postgres and Temporal are, under the names that dev.json uses. */
export interface ServiceAddresses {
  database_url: string;
  temporal_address: string;
  temporal_ui_url: string | null;
  /** Only of the servers that we run. */
  pids: { postgres?: number; temporal?: number };
}

const WATCH_INTERVAL_MS = 500;

/** What must be installed to run the servers that `env` does not name. */
export async function embeddedRequirements(dataDir: string, env: NodeJS.ProcessEnv): Promise<Requirement[]> {
  return [
    ...(env.DATABASE_URL ? [] : [postgresRequirement(await clusterVersion(dataDir))]),
    ...(env.TEMPORAL_ADDRESS ? [] : [temporalRequirement]),
  ];
}

/** Postgres and Temporal for one data folder: our own, except where the environment names another. */
export class EmbeddedServices {
  private postgres?: EmbeddedPostgres;
  private temporal?: EmbeddedTemporal;
  private starting: Promise<unknown> = Promise.resolve();
  private stopped = false;

  constructor(
    private readonly dataDir: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  get addresses(): ServiceAddresses {
    return {
      database_url: this.postgres?.url ?? this.env.DATABASE_URL ?? '',
      temporal_address: this.temporal?.address ?? this.env.TEMPORAL_ADDRESS ?? '',
      temporal_ui_url: this.temporal?.uiUrl ?? (this.env.TEMPORAL_UI_URL || null),
      pids: { postgres: this.postgres?.pid, temporal: this.temporal?.pid },
    };
  }

  /** Starts those that are not running. Call `stop()` even if this fails: one of the two may be up. */
  async start(): Promise<void> {
    const starts = [this.ensurePostgres(), this.ensureTemporal()];
    this.starting = Promise.allSettled(starts);
    await Promise.all(starts);
  }

  /** Restarts a server that has died, until `stop()`. Rejects if one cannot be had again at its address. */
  async keepRunning(onRestart: (logFile: string) => Promise<void>): Promise<void> {
    const { database_url, temporal_address } = this.addresses;
    while (!this.stopped) {
      await sleep(WATCH_INTERVAL_MS);
      for (const server of [this.postgres, this.temporal]) {
        if (!server || (await server.isRunning()) || this.stopped) continue;
        await this.start();
        if (this.addresses.database_url !== database_url || this.addresses.temporal_address !== temporal_address) {
          throw new Error(`A server ended (see ${server.logFile}) and its port was taken. Run the same command again.`);
        }
        if (!this.stopped) await onRestart(server.logFile);
      }
    }
  }

  async stop(graceMs?: number): Promise<void> {
    this.stopped = true;
    await this.starting;
    await Promise.all([this.postgres?.stop(graceMs), this.temporal?.stop(graceMs)]);
  }

  private async ensurePostgres(): Promise<void> {
    if (this.env.DATABASE_URL || (await this.postgres?.isRunning())) return;
    this.postgres = await startPostgres(this.dataDir);
  }

  private async ensureTemporal(): Promise<void> {
    if (this.env.TEMPORAL_ADDRESS || (await this.temporal?.isRunning())) return;
    this.temporal = await startTemporal(this.dataDir);
  }
}
