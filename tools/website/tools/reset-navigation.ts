import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { takenBack } from '../fields.js';
import { siteName } from '../site-name.js';
import { takeBack, type Websites } from '../website.js';

export const resetNavigation = defineTool({
  name: 'reset_navigation',
  title: 'Forget the order of pages',
  description: 'Lists the pages by title again. Succeeds if the site is gone.',
  effect: 'write',
  input: z.strictObject({ site: siteName }),
  output: takenBack,
  run: ({ site }, sites: Websites, call) => takeBack(sites.at(site, call), { order: null }),
});
