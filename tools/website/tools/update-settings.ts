import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { title } from '../fields.js';
import { siteName } from '../site-name.js';
import type { Websites } from '../website.js';

export const updateSettings = defineTool({
  name: 'update_settings',
  title: 'Name a site',
  description: "Sets a site's public title.",
  effect: 'write',
  input: z.strictObject({ site: siteName, title }),
  output: z.object({ title: z.string() }),
  async run({ site, title }, sites: Websites, call) {
    await sites.at(site, call).change({ title });
    return { title };
  },
});
