import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { title } from '../fields.js';
import { siteName } from '../site-name.js';
import type { Websites } from '../website.js';

export const createPage = defineTool({
  name: 'create_page',
  title: 'Publish a page',
  description:
    'Publishes a page. If the site has a page of this title, that one is returned as it is; ' +
    'one that was removed comes back from the trash with its content.',
  effect: 'write',
  input: z.strictObject({
    site: siteName,
    title,
    text: z
      .string()
      .max(100_000)
      .default('There will be more on this page soon.')
      .describe('Plain text, for a new page.'),
  }),
  output: z.object({ id: z.int().optional(), url: z.string() }),
  run: ({ site, title, text }, sites: Websites, call) => sites.at(site, call).createPage(title, text),
});
