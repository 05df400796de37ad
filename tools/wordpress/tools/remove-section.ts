import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName } from '../../website/site-name.js';
import type { WordPressSites } from '../wordpress-sites.js';

export const removeSection = defineTool({
  name: 'remove_section',
  title: 'Remove a section',
  description: 'Moves the page that add_section made to the trash. Succeeds if there is none.',
  effect: 'destructive',
  openWorld: true,
  input: z.strictObject({ site: siteName }),
  output: z.object({ removed: z.boolean() }),
  async run({ site }, sites: WordPressSites, call) {
    return { removed: await sites.managed(site, call).removeSection() };
  },
});
