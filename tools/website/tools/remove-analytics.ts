import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { takenBack } from '../fields.js';
import { siteName } from '../site-name.js';
import { takeBack, type Websites } from '../website.js';

export const removeAnalytics = defineTool({
  name: 'remove_analytics',
  title: 'Remove the analytics tag',
  description: 'Takes the Google Analytics tag off every page. Succeeds if the site is gone.',
  effect: 'write',
  input: z.strictObject({ site: siteName }),
  output: takenBack,
  run: ({ site }, sites: Websites, call) => takeBack(sites.at(site, call), { analytics_id: null }),
});
