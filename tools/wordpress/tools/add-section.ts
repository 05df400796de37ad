import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { title } from '../../website/fields.js';
import { siteName } from '../../website/site-name.js';
import type { WordPressSites } from '../wordpress-sites.js';

export const addSection = defineTool({
  name: 'add_section',
  title: 'Add a section to an existing WordPress',
  description:
    'Publishes a page that create_page then puts its pages below. A repeat sets the title of that page. ' +
    'Nothing that was there is changed.',
  effect: 'write',
  openWorld: true,
  input: z.strictObject({
    site: siteName,
    title,
    slug: z
      .string()
      .regex(/^[a-z0-9-]+$/)
      .describe('The last part of its address, if that is free.'),
  }),
  output: z.object({ url: z.string() }),
  async run({ site, title, slug }, sites: WordPressSites, call) {
    return { url: await sites.managed(site, call).addSection(title, slug) };
  },
});
