import type { Sql } from '../../tool-database.js';
import type { Discovery, Scan } from '../shapes.js';
import { SCANS } from './read.js';

export interface StoredRepository {
  id: string;
  tenant: string;
  path: string;
  /** Keys its findings' signatures. It never leaves the server. */
  salt: string;
  discovery: Discovery | null;
}

/** One tenant's repositories. The rest of the store is reached only through one of these. */
export class Repositories {
  constructor(
    private readonly sql: Sql,
    private readonly tenant: string,
  ) {}

  async register(path: string, discovery?: Discovery): Promise<StoredRepository> {
    const [row] = await this.sql.query<StoredRepository>(
      `INSERT INTO repo_audit_repositories AS old (tenant, path, discovery) VALUES ($1, $2, $3)
       ON CONFLICT (tenant, path) DO UPDATE SET discovery = coalesce(excluded.discovery, old.discovery) RETURNING *`,
      [this.tenant, path, discovery && JSON.stringify(discovery)],
    );
    return row as StoredRepository;
  }

  async find(pathOrId: string): Promise<StoredRepository | undefined> {
    if (pathOrId.includes('\0')) return undefined;
    const [row] = await this.sql.query<StoredRepository>(
      'SELECT * FROM repo_audit_repositories WHERE tenant = $1 AND $2 IN (path, id::text)',
      [this.tenant, pathOrId],
    );
    return row;
  }

  list(): Promise<(Pick<StoredRepository, 'id' | 'path'> & { last_scan: Scan | null })[]> {
    return this.sql.query(
      `SELECT id, path, (${SCANS} WHERE repository_id = repository.id ORDER BY number DESC LIMIT 1) AS last_scan
       FROM repo_audit_repositories repository WHERE tenant = $1 ORDER BY path LIMIT 1000`,
      [this.tenant],
    );
  }
}
