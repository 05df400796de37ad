import type { BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import type { SiteHost } from '../wordpress/site-host.js';
import { TenantSites } from '../wordpress/tenant-sites.js';
import { checkSite } from './tools/check-site.js';

export function qaServer(host: SiteHost): BuiltInServer {
  return {
    name: 'qa',
    keepsHostState: true,
    createServer: () => serverWith('qa', [checkSite], (tenant) => new TenantSites(host, tenant)),
  };
}
