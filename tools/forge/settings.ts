import { z } from 'zod';
import { BaseUrl } from '../send-request.js';
import { Name } from './fields.js';

export const GITHUB = 'https://github.com';

export const ForgeSettings = z
  .strictObject({
    kind: z.enum(['gitea', 'github']),
    /** Where people open it, not where its API is. */
    url: BaseUrl.optional(),
    token: z.string().trim().min(1),
    organization: Name,
  })
  .refine(({ kind, url }) => kind === 'github' || url !== undefined, {
    error: 'give the address of Gitea, such as https://git.example.com',
    path: ['url'],
  })
  .transform(({ url = GITHUB, ...rest }) => ({ ...rest, url }));
export type ForgeSettings = z.output<typeof ForgeSettings>;
