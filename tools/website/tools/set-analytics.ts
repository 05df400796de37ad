import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { measurementId } from '../fields.js';
import { siteName } from '../site-name.js';
import type { Websites } from '../website.js';

export const setAnalytics = defineTool({
  name: 'set_analytics',
  title: 'Add the analytics tag',
  description: 'Puts the Google Analytics tag on every page, in place of any earlier one.',
  effect: 'write',
  input: z.strictObject({ site: siteName, measurement_id: measurementId }),
  output: z.object({ measurement_id: z.string() }),
  async run({ site, measurement_id }, sites: Websites, call) {
    await sites.at(site, call).change({ analytics_id: measurement_id });
    return { measurement_id };
  },
});
