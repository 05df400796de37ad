import type { BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { checkAddress } from './tools/check-address.js';
import { checkSite } from './tools/check-site.js';
import { QaSettings } from './visitor.js';

export function qaServer(
  localAddress: (tenant: string, site: string) => Promise<string | undefined>,
): BuiltInServer<QaSettings> {
  return {
    name: 'qa',
    description: 'Checks that a live site answers, and has the pages that it should.',
    settings: QaSettings,
    keepsHostState: true,
    createServer: (settings) =>
      serverWith('qa', [checkSite, checkAddress], (tenant) => ({
        settings,
        localAddress: (site: string) => localAddress(tenant, site),
      })),
  };
}
