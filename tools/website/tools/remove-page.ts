import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { title } from '../fields.js';
import { siteName } from '../site-name.js';
import { unlessGone, type Websites } from '../website.js';

export const removePage = defineTool({
  name: 'remove_page',
  title: 'Remove a page',
  description: 'Moves the page that create_page made with this title to the trash. Succeeds if there is none.',
  effect: 'destructive',
  input: z.strictObject({ site: siteName, title }),
  output: z.object({ removed: z.boolean() }),
  async run({ site, title }, sites: Websites, call) {
    return { removed: await sites.at(site, call).removePage(title).catch(unlessGone(false)) };
  },
});
