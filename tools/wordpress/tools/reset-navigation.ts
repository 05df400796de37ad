import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName, takenBack } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

export const resetNavigation = defineTool({
  name: 'reset_navigation',
  title: 'Forget the order of pages',
  description: 'Lists the pages by title again. Succeeds if the site is gone.',
  effect: 'write',
  input: z.strictObject({ site: siteName }),
  output: takenBack,
  async run({ site }, sites: TenantSites) {
    const outcome = await sites.runUnlessGone(site, 'set-options', { launchgate_page_order: null });
    return { site_exists: outcome !== undefined };
  },
});
