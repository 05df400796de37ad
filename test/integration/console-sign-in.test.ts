import { expect, it } from '@jest/globals';
import { signInToken } from '../../src/platform/sign-in-token.js';
import { Api } from '../support/api.js';
import { expectUsable, useBrowser } from '../support/browser.js';
import { useSystem } from '../support/system.js';

const system = useSystem();
const open = useBrowser(system);

it('signs in by the link that dev prints, which holds no key and leaves the address bar', async () => {
  const [link] = /http\S+#key=\S+/.exec(system.log());
  expect(link).not.toContain(system.api.key);
  const page = await open(link.replace('/#', '/inbox#'), { as: null });
  await page.getByText('Nothing waits for you').waitFor();
  expect(page.url()).toBe(`${system.api.url}/inbox`);
  await expectUsable(page, 'inbox-empty');
});

it("lets no link put its reader in another's name or sign them out, and leaves no draft behind", async () => {
  const [ana, ben] = await Promise.all(['ana', 'ben'].map((name) => system.api.as(name, ['requester'])));
  const page = await open(`/#key=${ben.key}`, { as: ana });
  const stored = () => page.evaluate('JSON.stringify([localStorage, sessionStorage, location.href])');
  await page.getByLabel('Your request').fill('Half a thought');
  await Promise.all([
    page.waitForResponse((response) => response.status() === 401),
    page.goto(`/#key=${signInToken('another-admin-key')}`),
  ]);
  await page.getByRole('navigation').getByText('ana', { exact: true }).waitFor();
  const kept = await stored();
  expect([ana.key, ben.key, 'Half a thought'].map((text) => kept.includes(text))).toEqual([true, false, true]);

  await page.goto(`/#key=${signInToken(system.api.key)}`);
  await page.getByRole('navigation').getByText('admin', { exact: true }).waitFor();
  expect(await page.getByLabel('Your request').inputValue()).toBe('');
  await page.getByRole('button', { name: 'Sign out' }).click();
  expect(await stored()).not.toContain('launchgate.');
});

it('refuses a link that is a day old, or that was made from another key', async () => {
  const statusOf = async (token) => (await new Api(system.api.url, token).send('GET', '/v1/me')).status;
  const tokens = [
    signInToken(system.api.key),
    signInToken(system.api.key, Date.now() - 86_401_000),
    signInToken('another-admin-key'),
  ];
  expect(await Promise.all(tokens.map(statusOf))).toEqual([200, 401, 401]);
});

it('signs in with a key, goes on to the page that was asked for, and notices when the key is revoked', async () => {
  const { id, key } = await system.api.ok('POST', '/v1/keys', { subject: 'ana', roles: ['approver'] });
  const page = await open('/inbox', { as: null });
  const signIn = async (text) => {
    await page.getByLabel('Key', { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  await signIn('lg_wrong');
  await page.getByText('This key is not known').waitFor();
  await expectUsable(page, 'sign-in');
  await signIn(` ${key} `);
  await page.getByRole('heading', { name: 'Inbox' }).waitFor();

  await system.api.ok('DELETE', `/v1/keys/${id}`);
  await page.reload();
  await page.getByText('This key has been revoked').waitFor();
});

it('lets no inline script run', async () => {
  const { headers } = await fetch(system.api.url);
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
});
