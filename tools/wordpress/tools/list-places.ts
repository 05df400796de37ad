import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { WordPressSites } from '../wordpress-sites.js';

export const listPlaces = defineTool({
  name: 'list_places',
  title: 'List where a site may go',
  description:
    'Lists the namespaces, or the existing WordPress sites, that the operator allows. Fails if there is none.',
  effect: 'read',
  input: z.strictObject({ target: z.enum(['kubernetes', 'managed']) }),
  output: z.object({ places: z.array(z.string()) }),
  run: ({ target }, sites: WordPressSites) => Promise.resolve({ places: sites.places(target) }),
});
