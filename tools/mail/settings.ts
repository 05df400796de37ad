import { z } from 'zod';

const PORTS = { starttls: 587, implicit: 465, none: 25 } as const;

/** One plain address: nothing in it can add a header or a second recipient. */
export const MailAddress = z
  .string()
  .trim()
  .max(254)
  .regex(
    /^[^\s\p{C}@<>()[\],;:"\\%!]+@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u,
    'write one address, such as ana@example.com',
  );

/** The same, for a tool's schema, whose readers may not know Unicode classes. */
export const Recipient = z
  .string()
  .refine((text) => MailAddress.safeParse(text).success, 'write one address, such as ana@example.com');

const Sender = z.string().transform((text, context) => {
  const [, name = '', address = text] = /^\s*"?(.*?)"?\s*<(.*)>\s*$/.exec(text) ?? [];
  if (MailAddress.safeParse(address).success) return { name, address: address.trim() };
  context.addIssue({ code: 'custom', message: 'write ops@example.com, or Operations <ops@example.com>' });
  return z.NEVER;
});

const RecipientPattern = z
  .string()
  .trim()
  .toLowerCase()
  .refine(
    (pattern) => pattern === '*' || MailAddress.safeParse(pattern).success,
    'write an address, *@example.com for a whole domain, or * for anyone',
  );

export const MailSettings = z
  .strictObject({
    host: z.string().min(1),
    port: z.coerce.number().int().min(1).max(65535).optional(),
    tls: z.enum(['starttls', 'implicit', 'none']).default('starttls'),
    username: z.string().min(1).optional(),
    password: z.string().min(1).optional(),
    from: Sender,
    recipients: z.array(RecipientPattern).optional(),
  })
  .refine(({ username, password }) => (username === undefined) === (password === undefined), {
    error: 'give both "username" and "password", or neither',
  })
  .transform(({ port, recipients, ...rest }) => ({
    ...rest,
    port: port ?? PORTS[rest.tls],
    recipients: recipients ?? [`*@${domainOf(rest.from.address)}`],
  }));
export type MailSettings = z.output<typeof MailSettings>;

export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf('@') + 1).toLowerCase();
}

/** The addresses, each once. Throws if any is not allowed. */
export function allowedRecipients({ recipients }: MailSettings, addresses: readonly string[]): string[] {
  const distinct = [...new Map(addresses.map((each) => [each.trim().toLowerCase(), each.trim()])).values()];
  const refused = distinct.filter(
    (each) => !['*', `*@${domainOf(each)}`, each.toLowerCase()].some((pattern) => recipients.includes(pattern)),
  );
  if (refused.length === 0) return distinct;
  throw new Error(
    `Mail to ${refused.join(', ')} is not allowed. An operator can add an address or its domain to the mail server's "recipients".`,
  );
}
