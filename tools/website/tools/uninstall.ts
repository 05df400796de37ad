import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName } from '../site-name.js';
import type { Websites } from '../website.js';

export const uninstall = defineTool({
  name: 'uninstall',
  title: 'Delete a site',
  description:
    'Stops a site and deletes its database, uploads, volumes and logs for good. Succeeds if it is already gone.',
  effect: 'destructive',
  input: z.strictObject({ site: siteName }),
  output: z.object({ removed: z.boolean() }),
  run: async ({ site }, sites: Websites, call) => ({ removed: await sites.at(site, call).remove() }),
});
