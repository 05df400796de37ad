import { join, resolve } from 'node:path';
import type { BuiltInContext } from '../built-in-server.js';
import { unlessAnotherPlans } from '../tenant-scope.js';
import type { ToolCall } from '../tool-call.js';
import type { SiteHost } from '../website/site-host.js';
import { readSiteName, type HostingTarget } from '../website/site-name.js';
import { SiteRecords } from '../website/site-records.js';
import type { Website, Websites } from '../website/website.js';
import { ComposeSite } from './compose/compose-site.js';
import { ContainerSite } from './containers/container-site.js';
import { Kubectl } from './kubernetes/kubectl.js';
import { KubernetesSite } from './kubernetes/kubernetes-site.js';
import { LocalSite } from './local/local-site.js';
import type { Site } from './local/site-servers.js';
import { ManagedSite } from './managed/managed-site.js';
import { RestApi } from './rest-api.js';
import type { WordPressSettings } from './settings.js';

/** Finds a tenant's site by its name, within what the operator allows that tenant. */
export class WordPressSites implements Websites {
  constructor(
    private readonly context: BuiltInContext,
    private readonly host: SiteHost<Site>,
    private readonly settings: WordPressSettings,
    private readonly tenant: string,
  ) {}

  at(site: string, { signal, planId }: ToolCall): Website {
    const { context, settings, tenant } = this;
    const { target, place, name } = readSiteName(site);
    unlessAnotherPlans(name, planId);
    const request = { tenant, name, images: settings.images, signal };
    if (target === 'local') return new LocalSite(this.host, tenant, name);
    if (target === 'local_docker') {
      const docker = this.allowed(target, settings.local_docker);
      return new ComposeSite(request, docker, new SiteRecords(context.dataDir, 'compose'));
    }

    const places = this.places(target);
    if (!places.includes(place)) throw new Error(`"${place}" is not allowed for ${target}. Use: ${places.join(', ')}.`);
    if (target === 'managed') {
      const { url, user } = this.allowed(target, settings.managed[place]);
      const password = settings.application_passwords[place] ?? '';
      return new ManagedSite(new RestApi({ url, user, password }, signal), tenant, name);
    }
    const written = this.allowed(target, settings.kubernetes);
    const cluster = { ...written, kubeconfig: resolve(context.configFolder, written.kubeconfig) };
    return new KubernetesSite(request, cluster, new Kubectl(cluster, place, join(context.dataDir, 'kubectl')));
  }

  inContainers(site: string, call: ToolCall): ContainerSite {
    const found = this.at(site, call);
    if (found instanceof ContainerSite) return found;
    throw new Error('This tool is for a site whose name starts with "kubernetes/" or "local_docker/".');
  }

  managed(site: string, call: ToolCall): ManagedSite {
    const found = this.at(site, call);
    if (found instanceof ManagedSite) return found;
    throw new Error('This tool is for a site whose name starts with "managed/".');
  }

  /** The namespaces, or the names of the WordPress sites that exist. Throws if there is none. */
  places(target: 'kubernetes' | 'managed'): string[] {
    if (target === 'kubernetes') return this.allowed(target, this.settings.kubernetes).namespaces;
    const sites = Object.entries(this.settings.managed).filter(([, site]) => this.admits(site));
    if (sites.length === 0) throw notSetUp(target);
    return sites.map(([name]) => name);
  }

  private allowed<Section extends { tenants?: string[] }>(
    target: HostingTarget,
    section: Section | undefined,
  ): Section {
    if (section && this.admits(section)) return section;
    throw notSetUp(target);
  }

  private admits({ tenants }: { tenants?: string[] }): boolean {
    return tenants?.includes(this.tenant) ?? true;
  }
}

function notSetUp(target: HostingTarget): Error {
  return new Error(
    `The hosting target ${target} is not set up for this tenant. ` +
      `An operator can add "mcpServers.wordpress.settings.${target}"; or choose another hosting_target.`,
  );
}
