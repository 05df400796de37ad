import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { measurementId, pageTitles, siteName, themeName, title } from '../../wordpress/fields.js';
import type { TenantSites } from '../../wordpress/tenant-sites.js';
import { inspectSite } from '../inspect-site.js';

export const checkSite = defineTool({
  name: 'check_site',
  title: 'Check a live site',
  description:
    "Fetches one of the tenant's sites as a visitor would, and fails, naming each fault, unless it has this title, " +
    'theme and analytics tag, and its navigation leads to these pages.',
  effect: 'read',
  input: z.strictObject({
    site: siteName,
    title,
    theme: themeName.optional(),
    pages: pageTitles.default([]),
    analytics_id: measurementId.optional().describe('If left out, the site must have no tag.'),
  }),
  output: z.object({ url: z.string(), passed: z.array(z.string()) }),
  async run({ site, ...expected }, sites: TenantSites) {
    const url = await sites.address(site);
    const findings = await inspectSite(url, expected);
    const faults = findings.flatMap(({ check, fault }) => (fault ? [`- ${check}: ${fault}`] : []));
    if (faults.length > 0) {
      const cure = 'Put it right in wp-admin and retry this step, or amend the plan to match the site.';
      throw new Error([`The site at ${url} is not as planned:`, ...faults, cure].join('\n'));
    }
    return { url, passed: findings.map(({ check }) => check) };
  },
});
