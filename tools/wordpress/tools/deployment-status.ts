import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName } from '../../website/site-name.js';
import type { WordPressSites } from '../wordpress-sites.js';

export const deploymentStatus = defineTool({
  name: 'deployment_status',
  title: 'See whether a deployment is ready',
  description:
    'Says whether the rollout has ended and WordPress answers at its address. Fails if the rollout has given up.',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({
    site: siteName,
    url: z.string().describe('What deploy gave, so that an amendment which moves the site waits for it again.'),
  }),
  output: z.object({ ready: z.boolean(), detail: z.string(), url: z.string() }),
  async run({ site, url }, sites: WordPressSites, call) {
    const readiness = await sites.inContainers(site, call).readiness(url);
    call.progress(readiness.detail);
    return { ...readiness, url };
  },
});
