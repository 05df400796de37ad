import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName } from '../site-name.js';
import type { Websites } from '../website.js';

export const install = defineTool({
  name: 'install',
  title: 'Install a site',
  description:
    'Makes and starts a site on this machine, with a home page. WordPress gets its own database and an administrator. ' +
    'On a site that exists or was deployed, it applies the email or the password only if it differs from the one given last time.',
  effect: 'write',
  input: z.strictObject({
    site: siteName,
    admin_email: z
      .string()
      .max(100)
      .regex(/^[^@\s]+@[^@\s]+$/, 'use an email address'),
    admin_password: z.string().trim().min(8).max(1000),
  }),
  output: z.object({
    url: z.string(),
    admin_url: z.string().nullable().describe('Null for a site with nothing to log in to.'),
    admin_user: z.string().nullable(),
  }),
  run: ({ site, admin_email: email, admin_password: password }, sites: Websites, call) =>
    sites.at(site, call).install({ email, password }),
});
