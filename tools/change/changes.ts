import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { makeDataDir } from '../../src/platform/host/data-dir.js';
import { tryLock, withLock } from '../../src/platform/host/lock.js';
import type { BuiltInContext } from '../built-in-server.js';
import { AnswerLost } from '../call-failures.js';
import { openRepository, type Repository } from '../repository/open-repository.js';
import { scopedName } from '../tenant-scope.js';
import { required } from '../tool-database.js';
import type { Settings } from './settings.js';
import type { Change } from './shapes.js';

export interface StoredChange {
  key: string;
  plan_id: string | null;
  change: Change;
  /** Of the arguments that made it. */
  digest: string;
  agent_started: boolean;
  /** Made before it is landed, so that a repeat lands the same one. */
  revert_commit?: string;
}

/** One tenant's changes: their records, and their folders on this machine. */
export class Changes {
  constructor(
    private readonly tenant: string,
    readonly context: BuiltInContext,
    readonly settings: Settings,
  ) {}

  get folders(): readonly string[] {
    return this.context.repositoriesOf(this.tenant);
  }

  open(path: string): Promise<Repository> {
    return openRepository(this.folders, path);
  }

  async byKey(key: string): Promise<StoredChange | undefined> {
    return (await this.select("key = $2 AND status <> 'discarded'", key))[0];
  }

  async byId(id: string): Promise<StoredChange | undefined> {
    return (await this.select('id::text = lower($2)', id))[0];
  }

  newest(): Promise<StoredChange[]> {
    return this.select('true ORDER BY created_at DESC LIMIT $2', 200);
  }

  async diffOf(id: string): Promise<string> {
    const [row] = await this.query<{ diff: string }>('SELECT diff FROM repo_changes WHERE tenant = $1 AND id = $2', id);
    return row?.diff ?? '';
  }

  async save(stored: StoredChange, diff?: string): Promise<Change> {
    const { key, plan_id, change } = stored;
    await this.query(
      `INSERT INTO repo_changes AS old (tenant, id, key, plan_id, status, record, diff)
       VALUES ($1, $2, $3, $4, $5, $6, coalesce($7, ''))
       ON CONFLICT (id) DO UPDATE SET (status, record, diff) = ($5, $6, coalesce($7, old.diff))`,
      ...[change.id, key, plan_id, change.status, JSON.stringify(stored), diff],
    );
    return change;
  }

  /** `work` gets the change's folder, and is the only one at work on it. A call that finds it taken is refused. */
  async exclusively<T>(key: string, work: (folder: string) => Promise<T>): Promise<T> {
    const folder = await this.folderOf(scopedName(this.tenant, key));
    const lock = await tryLock(`${folder}.lock`);
    if ('heldBy' in lock) throw new AnswerLost('An earlier call is still at work on this change. Wait for its end.');
    try {
      return await work(folder);
    } finally {
      await lock.release();
    }
  }

  /** Changes to one repository's branches take turns. `work` gets the change as it is by then. */
  async inTurn<T>(id: string, work: (stored: StoredChange, repository: Repository) => Promise<T>): Promise<T> {
    const found = await this.byId(id);
    if (!found) throw new Error(`There is no change ${id}.`);
    const repository = await this.open(found.change.repo_path);
    const lock = await this.folderOf(scopedName(repository.path, 'branches.lock'));
    return withLock(lock, async () => work((await this.byId(id)) ?? found, repository));
  }

  private async folderOf(name: string): Promise<string> {
    const { dataDir } = this.context;
    await makeDataDir(dataDir);
    await mkdir(join(dataDir, 'changes'), { recursive: true, mode: 0o700 });
    return join(await realpath(dataDir), 'changes', name);
  }

  private async select(condition: string, value: unknown): Promise<StoredChange[]> {
    const text = `SELECT record FROM repo_changes WHERE tenant = $1 AND ${condition}`;
    return (await this.query<{ record: StoredChange }>(text, value)).map(({ record }) => record);
  }

  private query<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return required(this.context.database).query(text, [this.tenant, ...values]);
  }
}
