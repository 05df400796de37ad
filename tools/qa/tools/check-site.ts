import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { measurementId, pageTitles, themeName, title } from '../../website/fields.js';
import { readSiteName, siteName } from '../../website/site-name.js';
import { checkAccessibility, IMPACTS } from '../check-accessibility.js';
import { checkLinks } from '../check-links.js';
import type { CheckedSites } from '../checked-sites.js';
import { inspectSite } from '../inspect-site.js';
import { reportOf, verdictOf } from '../report.js';
import { Visitor } from '../visitor.js';

export const checkSite = defineTool({
  name: 'check_site',
  title: 'Check a live site',
  description:
    'Fetches a site as a visitor would, and fails, naming each fault, unless it has this title, theme and analytics ' +
    'tag, its navigation leads to these pages, its links work and it is accessible. It leaves a report either way.',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({
    site: siteName,
    url: z
      .url({ protocol: /^https?$/ })
      .max(2000)
      .optional()
      .describe('Not needed for a site on this machine.'),
    title,
    theme: themeName.optional(),
    pages: pageTitles.default([]),
    analytics_id: measurementId.optional().describe('If left out, the site must have no tag, unless it is managed.'),
    accessibility: z
      .enum([...IMPACTS, 'report', 'off'])
      .default('critical')
      .describe('The least impact of an axe-core violation that fails the check. With "report", none does.'),
  }),
  output: z.object({ url: z.string(), passed: z.array(z.string()), warnings: z.array(z.string()) }),
  async run({ site, url: given, accessibility, ...expected }, sites: CheckedSites, call) {
    const local = await sites.localAddress(site);
    const url = given ?? local;
    if (url === undefined) throw new Error(`This tenant has no site "${site}" on this machine. Give its url.`);

    const visitor = new Visitor(sites.settings, local, call.signal);
    const isSection = readSiteName(site).target === 'managed';
    const { findings, pages } = await inspectSite(visitor, new URL(url), { ...expected, isSection });
    if (pages.length > 0) findings.push(...(await checkLinks(visitor, new URL(url), pages)));
    if (pages.length > 0 && accessibility !== 'off') {
      const failsOn = accessibility === 'report' ? undefined : accessibility;
      findings.push(...(await checkAccessibility(pages, failsOn, call.signal)));
    }

    const verdict = verdictOf(findings);
    call.attach({ name: 'qa-report.md', mimeType: 'text/markdown', content: reportOf(expected.title, url, verdict) });
    const { passed, faults, warnings } = verdict;
    if (faults.length === 0) return { url, passed, warnings };
    const cure = 'Put it right on the site and retry this step, or amend the plan to match the site.';
    throw new Error([`The site at ${url} is not as planned:`, ...faults.map((fault) => `- ${fault}`), cure].join('\n'));
  },
});
