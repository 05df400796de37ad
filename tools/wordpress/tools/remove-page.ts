import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName, title } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

export const removePage = defineTool({
  name: 'remove_page',
  title: 'Remove a page',
  description: 'Moves the page that create_page made with this title to the trash. Succeeds if there is none.',
  effect: 'destructive',
  input: z.strictObject({ site: siteName, title }),
  output: z.object({ removed: z.boolean() }),
  async run({ site, title }, sites: TenantSites) {
    const outcome = await sites.runUnlessGone(site, 'remove-page', { title });
    return { removed: outcome?.removed === true };
  },
});
