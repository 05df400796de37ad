import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { siteName, takenBack } from '../fields.js';
import type { TenantSites } from '../tenant-sites.js';

export const removeAnalytics = defineTool({
  name: 'remove_analytics',
  title: 'Remove the analytics tag',
  description: 'Takes the Google Analytics tag off every page. Succeeds if the site is gone.',
  effect: 'write',
  input: z.strictObject({ site: siteName }),
  output: takenBack,
  async run({ site }, sites: TenantSites) {
    const outcome = await sites.runUnlessGone(site, 'set-options', { launchgate_analytics_id: null });
    return { site_exists: outcome !== undefined };
  },
});
