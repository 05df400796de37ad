import { describe, expect, it } from '@jest/globals';
import { Mask, sealFields } from '../../src/domain/run/mask.js';
import { Cipher, UnknownKey } from '../../src/platform/cipher.js';

describe('a mask', () => {
  const secret = `pä/ss "w0rd" <&'!>`;
  const mask = new Mask([secret]);

  it.each([
    ['as it is', secret],
    ['in JSON', JSON.stringify(secret).slice(1, -1)],
    ["in Python's JSON", String.raw`p\u00e4/ss \"w0rd\" <&'!>`],
    ["in PHP's JSON", String.raw`p\u00e4\/ss \"w0rd\" <&'!>`],
    ['in an address', encodeURIComponent(secret)],
    ['in a form', 'p%C3%A4%2Fss+%22w0rd%22+%3C%26%27%21%3E'],
    ['in HTML', 'pä/ss &quot;w0rd&quot; &lt;&amp;&#039;!&gt;'],
    ['in base64', Buffer.from(secret).toString('base64')],
  ])('finds a secret %s', (_, form) => {
    expect(mask.text(`before ${form} after ${form}`)).toBe('before [secret] after [secret]');
  });

  it.each(['a', 'ab', 'abc'])('finds one in the Basic credentials of %s', (user) => {
    expect(mask.text(Buffer.from(`${user}:${secret}`).toString('base64'))).toMatch(/^.{0,8}\[secret\].{0,4}$/);
  });

  it('leaves no part of two secrets that overlap', () => {
    expect(new Mask(['abcdefg', 'efghij', 'secret']).text('<abcdefghij>')).toBe('<[secret]>');
  });

  it('reaches keys, lists and numbers, and the parts of a sensitive object', () => {
    const masked = new Mask([{ pin: 987654, word: 'hunter2', ok: 'no' }]).value({ hunter2: [987654, 'no', true] });
    expect(masked).toEqual({ '[secret]': ['[secret]', 'no', true] });
  });
});

it('seals the sensitive fields of a result, in each item of a list', () => {
  const result = { users: [{ name: 'a', key: 'k1' }, { name: 'b' }], key: 'other' };
  expect(sealFields(result, ['users.key', 'absent'], (value) => ({ $secret: `of ${value}` }))).toEqual({
    users: [{ name: 'a', key: { $secret: 'of k1' } }, { name: 'b' }],
    key: 'other',
  });
});

describe('a ciphertext', () => {
  const stored = new Cipher(['old']).encrypt('text', 'row 1');

  it('opens with an old key, and says so when that is missing', () => {
    expect(new Cipher(['new', 'old']).decrypt(stored, 'row 1')).toBe('text');
    expect(() => new Cipher(['new']).decrypt(stored, 'row 1')).toThrow(UnknownKey);
  });

  it('does not open in another row', () => {
    expect(() => new Cipher(['old']).decrypt(stored, 'row 2')).toThrow(/unable to authenticate/);
  });
});
