import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { subdomain, title } from '../../website/fields.js';
import { siteName } from '../../website/site-name.js';
import type { WordPressSites } from '../wordpress-sites.js';

export const deploy = defineTool({
  name: 'deploy',
  title: 'Deploy WordPress in containers',
  description:
    'Applies WordPress and its database to a namespace, or brings them up with Compose, with their volumes and ' +
    'secrets. A repeat keeps the data and the secrets. uninstall takes it back.',
  effect: 'write',
  openWorld: true,
  input: z.strictObject({ site: siteName, title, subdomain: subdomain.optional() }),
  output: z.object({ url: z.string() }),
  async run({ site, ...planned }, sites: WordPressSites, call) {
    return { url: await sites.inContainers(site, call).deploy(planned) };
  },
});
