import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

export const uninstall = defineTool({
  name: 'uninstall',
  title: 'Delete a site',
  description: 'Stops a site and deletes its database, uploads and logs for good. Succeeds if it is already gone.',
  effect: 'destructive',
  input: z.strictObject({ site: siteName }),
  output: z.object({ removed: z.boolean() }),
  run: async ({ site }, sites: TenantSites) => ({ removed: await sites.remove(site) }),
});
