import { describe, expect, it } from '@jest/globals';
import { allowedRecipients, MailSettings, Recipient } from '../../tools/mail/settings.js';

const settings = (more = {}) => MailSettings.parse({ host: 'smtp', from: '"Ops, Inc." <ops@Example.com>', ...more });

describe('mail settings', () => {
  it("allow only the sender's domain, and ask for TLS, unless they say otherwise", () => {
    expect(settings()).toMatchObject({ tls: 'starttls', port: 587, from: { name: 'Ops, Inc.' } });
    expect(allowedRecipients(settings(), ['Ana@EXAMPLE.com', ' ana@example.com'])).toHaveLength(1);
    for (const address of ['ana@example.org', 'ana@sub.example.com', 'ana@example.com.example.org'])
      expect(() => allowedRecipients(settings(), ['ben@example.com', address])).toThrow(`Mail to ${address} is not`);
  });

  it('allow the addresses and domains that they name', () => {
    const named = settings({ recipients: ['Ana@example.org', '*@example.net'] });
    expect(allowedRecipients(named, ['ana@example.org', 'any@example.net'])).toHaveLength(2);
    expect(() => allowedRecipients(named, ['ben@example.org'])).toThrow('"recipients"');
    expect(allowedRecipients(settings({ recipients: ['*'] }), ['ben@example.org'])).toHaveLength(1);
  });
});

describe('a recipient', () => {
  it.each(["o'neil+tag@example.com", 'zoë@bücher.example'])('may be %s', (text) => {
    expect(Recipient.safeParse(text).success).toBe(true);
  });

  it.each([
    'ana@example.com\r\nBcc: ben@example.org',
    'ben@example.org, ana@example.com',
    'Ben <ben@example.org> ana@example.com',
    'ben%example.org@example.com',
    '"ben@example.org"@example.com',
    'ana',
  ])('may not be %j', (text) => expect(Recipient.safeParse(text).success).toBe(false));
});
