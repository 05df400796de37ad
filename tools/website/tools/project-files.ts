import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { subdomain, themeName, title } from '../fields.js';
import { siteName } from '../site-name.js';
import type { Websites } from '../website.js';

export const projectFiles = defineTool({
  name: 'project_files',
  title: "Write out a site's files",
  description: "Gives a site's theme and deployment files, for a repository. They hold no secret.",
  effect: 'read',
  input: z.strictObject({ site: siteName, title, theme: themeName.optional(), subdomain: subdomain.optional() }),
  output: z.object({ files: z.array(z.object({ path: z.string(), content: z.string() })) }),
  run: async ({ site, ...planned }, sites: Websites, call) => ({
    files: await sites.at(site, call).projectFiles(planned),
  }),
});
