import type { BuiltInContext } from '../built-in-server.js';
import { openRepository, repositoryPath, type Repository } from '../repository/open-repository.js';
import type { SessionStore } from '../session-store.js';
import type { ToolCall } from '../tool-call.js';
import { required, type ToolDatabase } from '../tool-database.js';
import type { Settings } from './settings.js';
import type { Finding, Scan } from './shapes.js';
import { findingsOf, scansOf } from './store/read.js';
import { Repositories, type StoredRepository } from './store/repositories.js';

/** What the server's tools and resources are handed: one tenant's audits. */
export class Audits {
  constructor(
    readonly tenant: string,
    readonly context: BuiltInContext,
    readonly settings: Settings,
  ) {}

  get database(): ToolDatabase {
    return required(this.context.database);
  }

  get repositories(): Repositories {
    return new Repositories(this.database, this.tenant);
  }

  get sessions(): SessionStore {
    if (!this.context.sessions) throw new Error('This process has no database, and so no sessions.');
    return this.context.sessions;
  }

  open(path: string): Promise<Repository> {
    return openRepository(this.context.repositoriesOf(this.tenant), path);
  }

  async checkSession(sessionId: string | undefined, { planId }: ToolCall): Promise<void> {
    if (sessionId !== undefined && !(await this.sessions.isOwn(this.tenant, sessionId, planId)))
      throw new Error(`The plan's requester has no session ${sessionId}. start_session gives one.`);
  }

  /** By its id or path. It need not be on this machine any longer. */
  async scanned(name: string, { planId }: ToolCall): Promise<{ repository: StoredRepository; scan: Scan }> {
    const real = await repositoryPath(this.context.repositoriesOf(this.tenant), name).catch(() => name);
    const repository = await this.repositories.find(real);
    const [scan] = repository ? await scansOf(this.database, repository.id) : [];
    if (!repository || !scan) throw new Error(`${name} has not been audited yet. Ask for an audit of it first.`);
    const rights = scan.plan_id ? await this.context.trail?.rightsOver(this.tenant, scan.plan_id, planId) : undefined;
    if (rights?.mayRead === false)
      throw new Error(`This plan may not read the last audit of ${name}. Ask for an audit of your own.`);
    return { repository, scan };
  }

  async openFindings({ id, path }: StoredRepository, typedIds: string[]): Promise<Finding[]> {
    const ids = typedIds.map((each) => each.toLowerCase());
    const { findings } = await findingsOf(this.database, id, { status: 'open', ids, limit: ids.length });
    const unknown = ids.find((each) => !findings.some((finding) => finding.id === each));
    if (unknown) throw new Error(`${path} has no open finding ${unknown}.`);
    return findings;
  }
}
