import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { takenBack } from '../fields.js';
import { siteName } from '../site-name.js';
import { takeBack, type Websites } from '../website.js';

export const resetTheme = defineTool({
  name: 'reset_theme',
  title: 'Go back to the first theme',
  description: 'Activates the theme that a new site has. Succeeds if the site is gone.',
  effect: 'write',
  input: z.strictObject({ site: siteName }),
  output: takenBack,
  run: ({ site }, sites: Websites, call) => takeBack(sites.at(site, call), { theme: null }),
});
