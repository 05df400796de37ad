import { z } from 'zod';
import { AddressRules } from '../guards/address-rules.js';

export const DocumentSettings = z.strictObject({
  folders: z.array(z.string().min(1)).default([]),
  addresses: AddressRules,
});
export type DocumentSettings = z.output<typeof DocumentSettings>;
