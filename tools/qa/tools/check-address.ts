import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { AddressRefused } from '../../guards/address-rules.js';
import { allowedDestination } from '../../guards/guarded-request.js';
import type { CheckedSites } from '../checked-sites.js';

export const checkAddress = defineTool({
  name: 'check_address',
  title: 'See whether a site may be checked',
  description: "Fails if the operator's rules would keep check_site from this address. It fetches nothing.",
  effect: 'read',
  input: z.strictObject({ url: z.string().max(2000) }),
  output: z.object({ resolves: z.boolean().describe('False for a name that has no address yet.') }),
  run: ({ url }, { settings }: CheckedSites) =>
    allowedDestination(settings.addresses, url).then(
      () => ({ resolves: true }),
      (error: unknown) => {
        if (!(error instanceof AddressRefused)) return { resolves: false };
        const cure = 'That is in "mcpServers.qa.settings". Or leave the module qa out.';
        throw new Error(`The quality check may not fetch ${url}: ${error.message} ${cure}`);
      },
    ),
});
