import { z } from 'zod';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const WebAddress = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://', abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, { error: 'may not hold a user or a password' });

/** For an address whose answers decide who is let in. */
export const TrustedAddress = WebAddress.refine(
  (url) => new URL(url).protocol === 'https:' || LOOPBACK.test(new URL(url).hostname),
  { error: 'must start with https://, unless it is on this machine' },
);
