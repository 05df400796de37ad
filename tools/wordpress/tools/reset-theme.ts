import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName, takenBack } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

export const resetTheme = defineTool({
  name: 'reset_theme',
  title: 'Go back to the first theme',
  description: 'Activates the theme that a new site has. Succeeds if the site is gone.',
  effect: 'write',
  input: z.strictObject({ site: siteName }),
  output: takenBack,
  async run({ site }, sites: TenantSites) {
    const outcome = await sites.runUnlessGone(site, 'activate-theme', {});
    return { site_exists: outcome !== undefined };
  },
});
