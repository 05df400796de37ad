import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { takenBack } from '../fields.js';
import { siteName } from '../site-name.js';
import { takeBack, type Websites } from '../website.js';

export const resetSettings = defineTool({
  name: 'reset_settings',
  title: "Clear a site's name",
  description: 'Clears the title that update_settings gave. Succeeds if the site is gone.',
  effect: 'write',
  input: z.strictObject({ site: siteName }),
  output: takenBack,
  run: ({ site }, sites: Websites, call) => takeBack(sites.at(site, call), { title: null }),
});
