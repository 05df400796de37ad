import ipaddr from 'ipaddr.js';
import { z } from 'zod';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const HostPattern = z
  .string()
  .trim()
  .toLowerCase()
  .refine(
    (pattern) => pattern === '*' || hostOf(pattern.replace(/^\*\./, '')) !== undefined,
    'write a host with no scheme, port or path, such as docs.example.com, *.example.com or *',
  );

const Range = z
  .string()
  .trim()
  .refine((text) => rangeOf(text) !== undefined, 'write an address or a range, such as 10.1.2.3 or 10.1.0.0/16');

/** What an operator allows of the addresses that requesters give. A server's settings hold it as `addresses`. */
export const AddressRules = z
  .strictObject({
    hosts: z.array(HostPattern).default(['*']),
    private_ranges: z.array(Range).default([]),
  })
  .prefault({});
export type AddressRules = z.output<typeof AddressRules>;

/** Nothing was sent to the address. */
export class AddressRefused extends Error {}

/** The address, if its form and its host are allowed. What a name leads to is judged on connecting. */
export function allowedUrl(rules: AddressRules, address: string | URL): URL {
  const url = URL.canParse(String(address)) ? new URL(address) : undefined;
  if (url?.username || url?.password) throw new AddressRefused('An address may not hold a user or a password.');
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new AddressRefused(`${String(address)} is not an address that starts with http:// or https://.`);
  }
  const host = bareHost(url);
  if (!rules.hosts.some((pattern) => matchesHost(pattern, host))) {
    throw new AddressRefused(`${host} is not an allowed host. An operator can add it to "addresses.hosts".`);
  }
  if (ipaddr.isValid(host)) checkDestination(rules, host, host);
  return url;
}

/** Refuses a numeric address that is not on the public internet, unless the operator has named its range. */
export function checkDestination(rules: AddressRules, host: string, numeric: string): void {
  const address = ipaddr.process(numeric);
  const isNamed = rules.private_ranges.map(rangeOf).some((range) => range && isIn(address, range));
  if (isNamed || isPublic(address)) return;
  throw new AddressRefused(
    `${host} is a private or reserved address. An operator can allow its range in "addresses.private_ranges".`,
  );
}

/** With no brackets and no final dot. */
export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

function isPublic(address: Address): boolean {
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || isIn(address, GLOBAL_IPV6));
}

function isIn(address: Address, range: [Address, number]): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}

function rangeOf(text: string): [Address, number] | undefined {
  const [first = '', bits] = text.split('/');
  if (!ipaddr.IPv4.isValidFourPartDecimal(first) && !ipaddr.IPv6.isValid(first)) return undefined;
  const range = bits === undefined ? `${first}/${first.includes(':') ? 128 : 32}` : text;
  return ipaddr.isValidCIDR(range) ? ipaddr.parseCIDR(range) : undefined;
}

function hostOf(text: string): string | undefined {
  if (!/^([^\s/:*@?#]+|\[[\da-f:.]+\])$/.test(text) || !URL.canParse(`http://${text}`)) return undefined;
  return bareHost(new URL(`http://${text}`));
}

function matchesHost(pattern: string, host: string): boolean {
  if (pattern === '*') return true;
  return pattern.startsWith('*.') ? host.endsWith(`.${hostOf(pattern.slice(2))}`) : host === hostOf(pattern);
}
