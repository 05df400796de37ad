import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

const ADMIN_USER = 'admin';

export const install = defineTool({
  name: 'install',
  title: 'Install WordPress',
  description:
    'Installs and starts a WordPress site on this machine, with its own database, a home page and an administrator. ' +
    'On a site that exists, it applies the email or the password only if it differs from the one given last time.',
  effect: 'write',
  input: z.strictObject({
    site: siteName,
    admin_email: z
      .string()
      .max(100)
      .regex(/^[^@\s]+@[^@\s]+$/, 'use an email address'),
    admin_password: z.string().trim().min(8).max(1000),
  }),
  output: z.object({ url: z.string(), admin_url: z.string(), admin_user: z.string() }),
  async run({ site, admin_email: email, admin_password: password }, sites: TenantSites) {
    await sites.create(site, { user: ADMIN_USER, email });
    await sites.run(site, 'set-owner', { user: ADMIN_USER, email, password });
    const url = await sites.address(site);
    return { url, admin_url: `${url}/wp-admin/`, admin_user: ADMIN_USER };
  },
});
