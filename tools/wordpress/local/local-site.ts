import type { TextFile } from '../../git/commit-files.js';
import { missingPrograms } from '../../missing-programs.js';
import { scopedName } from '../../tenant-scope.js';
import type { SiteHost } from '../../website/site-host.js';
import { siteUrl } from '../../website/site-records.js';
import { below } from '../../website/text-files.js';
import { NoSuchSite, refuseIfAny, type HostReport, type Installed, type PlannedSite } from '../../website/website.js';
import { ADMIN_USER, CommandedSite, themeObstacle, type CommandName } from '../commanded-site.js';
import { THEMES, wordpressRequirements } from '../requirements.js';
import { siteCode } from '../site-code.js';
import { runCommand } from './run-command.js';
import type { Site } from './site-servers.js';

/** WordPress as processes of this machine. */
export class LocalSite extends CommandedSite {
  private readonly id: string;

  constructor(
    private readonly host: SiteHost<Site>,
    tenant: string,
    private readonly name: string,
  ) {
    super();
    this.id = scopedName(tenant, name);
  }

  async check(planned: PlannedSite): Promise<HostReport> {
    const missing = await missingPrograms(wordpressRequirements);
    refuseIfAny('This machine', [
      missing && `${missing} Or choose eleventy as the cms, which needs no PHP.`,
      themeObstacle(planned, THEMES),
    ]);
    return { found: 'PHP, MariaDB and WordPress' };
  }

  override async install(owner: { email: string; password: string }): Promise<Installed> {
    await this.host.create(this.id, (site) => runCommand(site, 'install', { user: ADMIN_USER, email: owner.email }));
    return super.install(owner);
  }

  remove(): Promise<boolean> {
    return this.host.remove(this.id);
  }

  protected address(): Promise<string> {
    return this.use((site) => Promise.resolve(siteUrl(site)));
  }

  protected run(command: CommandName, input: object): Promise<Record<string, unknown>> {
    return this.use((site) => runCommand(site, command, input));
  }

  protected async deploymentFiles({ theme }: PlannedSite): Promise<TextFile[]> {
    return below('launchgate', await siteCode('local', theme ? [theme] : []));
  }

  private async use<T>(work: (site: Site) => Promise<T>): Promise<T> {
    const outcome = await this.host.use(this.id, work);
    if (outcome === undefined) throw new NoSuchSite(this.name, 'on this machine', 'wordpress.install');
    return outcome;
  }
}
