import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName, themeName } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

export const activateTheme = defineTool({
  name: 'activate_theme',
  title: 'Activate a theme',
  description: 'Switches a site to one of the installed themes.',
  effect: 'write',
  input: z.strictObject({ site: siteName, theme: themeName }),
  output: z.object({ theme: z.string() }),
  async run({ site, theme }, sites: TenantSites) {
    await sites.run(site, 'activate-theme', { theme });
    return { theme };
  },
});
