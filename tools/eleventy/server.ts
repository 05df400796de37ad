import type { BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { unlessAnotherPlans } from '../tenant-scope.js';
import { cmsTools } from '../website/cms-tools.js';
import type { SiteHost } from '../website/site-host.js';
import type { Websites } from '../website/website.js';
import { EleventySite } from './eleventy-site.js';
import type { StaticSite } from './static-runner.js';

/** The cms that needs nothing but Node.js. */
export function eleventyServer(host: SiteHost<StaticSite>): BuiltInServer {
  return {
    name: 'eleventy',
    description: 'Builds static sites with Eleventy, and serves them on this machine.',
    keepsHostState: true,
    createServer: () =>
      serverWith('eleventy', cmsTools, (tenant): Websites => ({
        at: (site, { planId }) => new EleventySite(host, tenant, unlessAnotherPlans(site, planId)),
      })),
    start: () => host.start(),
    stop: () => host.stop(),
  };
}
