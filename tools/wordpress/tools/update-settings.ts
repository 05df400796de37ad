import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName, title } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

export const updateSettings = defineTool({
  name: 'update_settings',
  title: 'Name a site',
  description: "Sets a site's public title.",
  effect: 'write',
  input: z.strictObject({ site: siteName, title }),
  output: z.object({ title: z.string() }),
  async run({ site, title }, sites: TenantSites) {
    await sites.run(site, 'set-options', { blogname: title });
    return { title };
  },
});
