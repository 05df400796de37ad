import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { eleventyServer } from '../eleventy/server.js';
import { StaticRunner } from '../eleventy/static-runner.js';
import { gitServer } from '../git/server.js';
import { qaServer } from '../qa/server.js';
import { scopedName } from '../tenant-scope.js';
import { LocalRunner } from '../wordpress/local/local-runner.js';
import { wordpressServer } from '../wordpress/server.js';
import { SiteHost } from './site-host.js';
import { readSiteName } from './site-name.js';
import { SiteRecords, siteUrl } from './site-records.js';

/** The servers that make a website, and the one that checks it. They share this machine's sites. */
export function websiteServers(context: BuiltInContext): BuiltInServer[] {
  const { dataDir } = context;
  const wordpress = new SiteHost(context, new LocalRunner(dataDir));
  const eleventy = new SiteHost(context, new StaticRunner(dataDir));

  async function localAddress(tenant: string, site: string): Promise<string | undefined> {
    const { target, name } = readSiteName(site);
    const id = scopedName(tenant, name);
    if (target === 'local') return (await wordpress.address(id)) ?? eleventy.address(id);
    const record = target === 'local_docker' ? await new SiteRecords(dataDir, 'compose').read(id) : undefined;
    return record && siteUrl(record);
  }

  return [wordpressServer(context, wordpress), gitServer(context), qaServer(localAddress), eleventyServer(eleventy)];
}
