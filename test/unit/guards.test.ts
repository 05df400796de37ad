import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { AddressRules, allowedUrl, checkDestination } from '../../tools/guards/address-rules.js';
import { allowedPath } from '../../tools/guards/allowed-path.js';
import { scratchFolder } from '../support/servers.js';

const rules = (written?) => AddressRules.parse(written);

// Only text is judged here: nothing is resolved, and nothing connects.
describe('address rules', () => {
  it.each([
    ...['127.0.0.1', '127.1', '2130706433', '0x7f.0.0.1', '0177.0.0.1', '0.0.0.0', '10.0.0.1', '172.16.0.1'],
    ...['192.168.1.1', '169.254.1.1', '100.64.0.1', '198.18.0.1', '224.0.0.1', '255.255.255.255', '240.0.0.1'],
    ...['[::1]', '[::]', '[fe80::1]', '[fd00::1]', '[fec0::1]', '[ff02::1]', '[::ffff:10.0.0.1]', '[::10.0.0.1]'],
    ...['[64:ff9b::a00:1]', '[2002:a00:1::]', '[2001::1]'],
  ])('refuses %s by default', (host) => {
    expect(() => allowedUrl(rules(), `http://${host}/`)).toThrow('private or reserved');
  });

  it.each(['example.com', '93.184.216.34', '172.32.0.1', '[2606:2800:220:1::1]'])('allows %s by default', (host) => {
    expect(allowedUrl(rules(), `https://${host}/a`).href).toBe(`https://${host}/a`);
  });

  it('allows the private ranges that the operator names, and no others', () => {
    const named = rules({ private_ranges: ['10.1.0.0/16', 'fd00::1'] });
    for (const address of ['10.1.2.3', '::ffff:10.1.2.3', 'fd00::1'])
      expect(() => checkDestination(named, 'wiki', address)).not.toThrow();
    for (const address of ['10.2.0.1', 'fd00::2'])
      expect(() => checkDestination(named, 'wiki', address)).toThrow('wiki is a private');
  });

  it('keeps to the hosts that the operator names', () => {
    const named = rules({ hosts: ['Docs.Example.com', '*.example.org', 'bücher.example'] });
    for (const host of ['docs.example.com', 'DOCS.example.com.:8443', 'a.b.example.org', 'bücher.example'])
      expect(() => allowedUrl(named, `https://${host}/`)).not.toThrow();
    for (const host of ['example.com', 'example.org', 'badexample.org', 'docs.example.com.example.net'])
      expect(() => allowedUrl(named, `https://${host}/`)).toThrow('not an allowed host');
    expect(() => allowedUrl(rules({ hosts: [] }), 'https://example.com')).toThrow('not an allowed host');
  });

  it('refuses other schemes, and a password without repeating it', () => {
    for (const address of ['file:///notes.txt', 'ftp://example.com', 'example.com'])
      expect(() => allowedUrl(rules(), address)).toThrow('starts with http');
    expect(() => allowedUrl(rules(), 'https://ana:pw@example.com')).toThrow(/^An address may not hold a user/);
  });

  it.each([{ hosts: ['https://example.com'] }, { hosts: ['a.*.com'] }, { private_ranges: ['10/8'] }, { host: [] }])(
    'refuses the setting %j',
    (written) => expect(AddressRules.safeParse(written).success).toBe(false),
  );
});

describe('allowed paths', () => {
  const top = scratchFolder();
  const at = (...parts) => join(top, ...parts);
  for (const folder of ['docs', 'docs-private', 'more']) {
    mkdirSync(at(folder));
    writeFileSync(at(folder, `${folder}.md`), '');
  }
  writeFileSync(at('docs', '..dots.md'), '');
  symlinkSync(at('docs-private'), at('docs', 'out'));
  symlinkSync(at('docs', 'docs.md'), at('docs', 'alias.md'));
  symlinkSync(at('more'), at('linked'));
  const allowed = { folders: [at('missing'), at('docs'), at('linked')], setting: 'folders' };
  afterAll(() => rmSync(top, { recursive: true }));

  it.each([
    ['docs.md', 'docs/docs.md'],
    [at('docs', 'docs.md'), 'docs/docs.md'],
    ['alias.md', 'docs/docs.md'],
    ['..dots.md', 'docs/..dots.md'],
    ['more.md', 'more/more.md'],
    ['.', 'docs'],
    [`~/${relative(homedir(), at('docs'))}`, 'docs'],
  ])('finds %s', async (path, real) => expect(await allowedPath(allowed, path)).toBe(at(real)));

  it.each(['../docs-private/docs-private.md', at('docs-private'), 'out/docs-private.md', '..', '~/', 'absent.md'])(
    'says the same of %s as of anything that is missing',
    (path) => expect(allowedPath(allowed, path)).rejects.toThrow(`There is no ${path} in the folders that "folders"`),
  );

  it('says what to configure when no folder is allowed', async () => {
    await expect(allowedPath({ folders: [], setting: 'repositories' }, top)).rejects.toThrow('in "repositories"');
  });
});
