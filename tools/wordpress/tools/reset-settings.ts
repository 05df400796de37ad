import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName, takenBack } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

export const resetSettings = defineTool({
  name: 'reset_settings',
  title: "Clear a site's name",
  description: 'Clears the title that update_settings gave. Succeeds if the site is gone.',
  effect: 'write',
  input: z.strictObject({ site: siteName }),
  output: takenBack,
  async run({ site }, sites: TenantSites) {
    const outcome = await sites.runUnlessGone(site, 'set-options', { blogname: '' });
    return { site_exists: outcome !== undefined };
  },
});
