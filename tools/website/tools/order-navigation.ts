import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { pageTitles } from '../fields.js';
import { siteName } from '../site-name.js';
import type { Websites } from '../website.js';

export const orderNavigation = defineTool({
  name: 'order_navigation',
  title: 'Order the navigation',
  description: 'Shows the pages with these titles in this order, after the home page. It changes no page.',
  effect: 'write',
  input: z.strictObject({ site: siteName, pages: pageTitles }),
  output: z.object({ pages: z.array(z.string()) }),
  async run({ site, pages }, sites: Websites, call) {
    await sites.at(site, call).change({ order: pages });
    return { pages };
  },
});
