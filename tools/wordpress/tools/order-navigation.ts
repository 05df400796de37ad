import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { pageTitles, siteName } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

export const orderNavigation = defineTool({
  name: 'order_navigation',
  title: 'Order the navigation',
  description: 'Shows the pages with these titles in this order, after the home page. It changes no page.',
  effect: 'write',
  input: z.strictObject({ site: siteName, pages: pageTitles }),
  output: z.object({ pages: z.array(z.string()) }),
  async run({ site, pages }, sites: TenantSites) {
    await sites.run(site, 'set-options', { launchgate_page_order: pages });
    return { pages };
  },
});
