import { scopedName } from '../tenant-scope.js';
import { runCommand, type CommandName } from './run-command.js';
import type { SiteHost } from './site-host.js';
import { siteUrl, type Site } from './site-servers.js';

/** The sites of one tenant, by the names that its plans gave them. */
export class TenantSites {
  constructor(
    private readonly host: SiteHost,
    private readonly tenant: string,
  ) {}

  create(name: string, installInput: object): Promise<void> {
    return this.host.create(this.id(name), (site) => runCommand(site, 'install', installInput));
  }

  remove(name: string): Promise<boolean> {
    return this.host.remove(this.id(name));
  }

  /** The site's own server was seen running at this address just now. */
  address(name: string): Promise<string> {
    return this.use(name, (site) => Promise.resolve(siteUrl(site)));
  }

  run(name: string, command: CommandName, input: object): Promise<Record<string, unknown>> {
    return this.use(name, (site) => runCommand(site, command, input));
  }

  /** For taking something back: when the site is gone, so is that. */
  runUnlessGone(name: string, command: CommandName, input: object): Promise<Record<string, unknown> | undefined> {
    return this.host.use(this.id(name), (site) => runCommand(site, command, input));
  }

  private async use<T>(name: string, work: (site: Site) => Promise<T>): Promise<T> {
    const outcome = await this.host.use(this.id(name), work);
    if (outcome !== undefined) return outcome;
    throw new Error(
      `The tenant "${this.tenant}" has no site "${name}" on this machine. Make it with wordpress.install.`,
    );
  }

  private id(name: string): string {
    return scopedName(this.tenant, name);
  }
}
