import type { BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { cmsTools } from '../website/cms-tools.js';
import type { SiteHost } from '../website/site-host.js';
import { EleventySite } from './eleventy-site.js';
import type { StaticSite } from './static-runner.js';

/** The cms that needs nothing but Node.js. */
export function eleventyServer(host: SiteHost<StaticSite>): BuiltInServer {
  return {
    name: 'eleventy',
    keepsHostState: true,
    createServer: () =>
      serverWith('eleventy', cmsTools, (tenant) => ({ at: (site: string) => new EleventySite(host, tenant, site) })),
    start: () => host.start(),
    stop: () => host.stop(),
  };
}
