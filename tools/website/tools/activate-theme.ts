import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { themeName } from '../fields.js';
import { siteName } from '../site-name.js';
import type { Websites } from '../website.js';

export const activateTheme = defineTool({
  name: 'activate_theme',
  title: 'Activate a theme',
  description: 'Switches a site to one of the installed themes.',
  effect: 'write',
  input: z.strictObject({ site: siteName, theme: themeName }),
  output: z.object({ theme: z.string() }),
  async run({ site, theme }, sites: Websites, call) {
    await sites.at(site, call).change({ theme });
    return { theme };
  },
});
