import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { subdomain, themeName } from '../fields.js';
import { siteName } from '../site-name.js';
import type { Websites } from '../website.js';

export const checkTarget = defineTool({
  name: 'check_target',
  title: 'Check where a site is to run',
  description: 'Changes nothing, and fails, naming each obstacle, unless a site of this name can be made.',
  effect: 'read',
  input: z.strictObject({ site: siteName, theme: themeName.optional(), subdomain: subdomain.optional() }),
  output: z.object({
    found: z.string(),
    limits: z.string().nullable().describe('What the site cannot do there.'),
    url: z.string().nullable().describe('Null for a site on this machine, whose port is picked later.'),
  }),
  async run({ site, ...planned }, sites: Websites, call) {
    return { limits: null, url: null, ...(await sites.at(site, call).check(planned)) };
  },
});
