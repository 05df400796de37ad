import type { BuiltInContext } from '../built-in-server.js';
import { TenantRepositories } from '../git/tenant-repositories.js';
import type { ToolCall } from '../tool-call.js';
import { required } from '../tool-database.js';
import { Creations } from './creations.js';
import type { Forge } from './forge.js';
import { Gitea } from './gitea.js';
import { GitHub } from './github.js';
import type { ForgeSettings } from './settings.js';

/** What a tenant's call of a forge tool works with. */
export class Workplace {
  constructor(
    private readonly context: BuiltInContext,
    private readonly settings: ForgeSettings,
    private readonly tenant: string,
  ) {}

  get localRepositories(): TenantRepositories {
    return new TenantRepositories(this.context.dataDir, this.tenant);
  }

  open({ signal, planId }: ToolCall): { forge: Forge; creations: Creations } {
    const { context, settings, tenant } = this;
    const scope = { tenant, planId, forge: `${settings.url}/${settings.organization}` };
    return {
      forge: settings.kind === 'gitea' ? new Gitea(settings, signal) : new GitHub(settings, signal),
      creations: new Creations(() => required(context.database), scope),
    };
  }
}
