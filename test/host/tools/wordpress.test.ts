import { spawnSync } from 'node:child_process';
import { readdir, realpath, rm } from 'node:fs/promises';
import { get } from 'node:http';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { removeDataDir } from '../../../src/platform/host/server-folder.js';
import { setUp } from '../../../src/platform/host/set-up.js';
import { builtInRequirements } from '../../../tools/requirements.js';
import { connect, newDataDir, OWNER, processesWith } from './connect.js';
import { isUp, logIn, navigation, publishedPages, visit } from './visitor.js';

const TITLE = `L'Atelier "Nord": A\\B #1 $& <b>&amp; -- Wordpress`;
const PAGES = ['Offers', 'C++', 'C#', '日本語 🍜', '<script>alert(1)</script>', 'Privacy Policy', 'wp-admin', '?!'];
const site = 'promo';
let dataDir, worker, installs, url;

const call = (tool, args = {}, tenant) => worker.call(tool, { site, ...args }, tenant);
const titles = async () => (await publishedPages(url)).map((page) => page.title).sort();

beforeAll(async () => {
  await setUp(builtInRequirements, { yes: true });
  dataDir = await newDataDir();
  worker = await connect(dataDir);
  installs = await Promise.all([call('wordpress.install', OWNER), call('wordpress.install', OWNER)]);
  url = installs[0].url;
  await call('wordpress.update_settings', { title: TITLE });
  await Promise.all([...PAGES, 'Offers', 'home'].map((title) => call('wordpress.create_page', { title })));
  await call('wordpress.order_navigation', { pages: PAGES });
}, 600_000);

afterAll(async () => {
  await worker?.stop();
  await removeDataDir(dataDir);
  await rm(dirname(dataDir), { recursive: true });
});

describe('a new site', () => {
  it('is made once when two identical calls overlap', () => {
    expect(installs[0]).toEqual({ url, admin_url: `${url}/wp-admin/`, admin_user: 'admin' });
    expect(installs[1]).toEqual(installs[0]);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  });

  it('shows its title and pages as they were typed, in their order', async () => {
    const home = await visit(url);
    expect(home.querySelector('title').text).toBe(TITLE);
    expect(home.querySelector('main h1').text).toBe(TITLE);
    expect(home.toString()).not.toContain('<script>alert');
    expect(await navigation(url)).toEqual(['Home', ...PAGES]);
  });

  it('has each page once, and no sample content', async () => {
    expect(await titles()).toEqual(['Home', ...PAGES].sort());
    expect(await (await fetch(`${url}/wp-json/wp/v2/posts`)).json()).toEqual([]);
  });

  it('lets the owner log in to a wp-admin that has its styles and scripts', async () => {
    expect(await logIn(url, 'not the password')).toBeUndefined();
    const { cookie } = await logIn(url, OWNER.admin_password);
    const dashboard = await visit(`${url}/wp-admin/`, { cookie });
    expect(dashboard.querySelector('h1').text).toBe('Dashboard');
    const assets = dashboard.querySelectorAll('link[rel=stylesheet], script[src]');
    expect(assets.length).toBeGreaterThan(5);
    for (const asset of assets) {
      const address = asset.getAttribute('href') ?? asset.getAttribute('src');
      expect(new URL(address).origin).toBe(url);
      const response = await fetch(address);
      await response.arrayBuffer();
      expect([address, response.status, response.headers.get('content-type')]).toEqual([
        address,
        200,
        expect.stringMatching(/css|javascript/),
      ]);
    }
  });

  it.each([
    ['/robots.txt', 200],
    ['/wp-sitemap.xml', 200],
    ['/wp-cron.php?doing_wp_cron=1', 200],
    ['/wp-config.php', 404],
    ['/xmlrpc.php', 404],
    ['/wp-admin/install.php', 404],
    ['/wp-content/mu-plugins/launchgate-offline.php', 404],
    ['/wp-content/uploads/../database/ibdata1', 404],
    ['/wp-content/uploads/%2e%2e/database/ibdata1', 404],
  ])('answers %s with %d', async (path, status) => {
    // fetch() would resolve the dots before sending.
    const response = await new Promise((resolve, reject) => get(url, { path }, resolve).on('error', reject));
    response.resume();
    expect(response.statusCode).toBe(status);
  });

  it('keeps the password out of every file and command line', async () => {
    const folders = [dataDir, await realpath(join(dataDir, 'wordpress'))];
    const filesWith = (text) => spawnSync('grep', ['-rlF', text, ...folders], { encoding: 'utf8' }).stdout;
    expect(filesWith(OWNER.admin_email)).not.toBe('');
    expect(filesWith('fir$t')).toBe('');
    expect(await processesWith('fir$t')).toEqual([]);
  });
});

describe('the quality check', () => {
  const check = (expected) => call('qa.check_site', { title: TITLE, accessibility: 'off', ...expected });

  it('passes a site that is as planned', async () => {
    const { passed } = await check({ theme: 'twentytwentythree', pages: ['home', ...PAGES] });
    expect(passed).toHaveLength(PAGES.length + 5);
  });

  it('names every fault of a site that is not', async () => {
    const wrong = { title: "L'Atelier", theme: 'twentytwentytwo', pages: ['Offers', 'Jobs'], analytics_id: 'G-ABCD' };
    const { message } = await check(wrong).catch((error) => error);
    expect(message.split('\n').filter((line) => line.startsWith('- '))).toEqual([
      `- title: it is "${TITLE}", not "L'Atelier"`,
      '- theme: it is twentytwentythree, not twentytwentytwo',
      '- analytics: the home page has no tag, and should have that of G-ABCD',
      `- page "Jobs": the home page's navigation has no link to it`,
    ]);
  });

  it('follows the analytics tag as it is added and removed', async () => {
    await call('wordpress.set_analytics', { measurement_id: 'G-TEST123456' });
    await expect(check({ analytics_id: 'G-TEST123456' })).resolves.toMatchObject({ url });
    await expect(check({})).rejects.toThrow('has the tag of G-TEST123456, and should have none');
    await call('wordpress.remove_analytics');
    await expect(check({})).resolves.toMatchObject({ url });
  });

  it('takes no address as a name', async () => {
    await expect(check({ site: url })).rejects.toThrow('lower-case letters');
  });
});

describe('changing a site', () => {
  it.each(['twentytwentyone', 'twentytwentytwo'])('keeps the navigation under the theme %s', async (theme) => {
    await call('wordpress.activate_theme', { theme });
    expect(await navigation(url)).toEqual(['Home', ...PAGES]);
    await expect(call('qa.check_site', { title: TITLE, theme, pages: ['C#'] })).resolves.toMatchObject({ url });
    const { files } = await call('wordpress.project_files', { title: TITLE, theme });
    const { content } = files.find(({ path }) => path === 'theme/style.css');
    expect((await visit(url)).querySelector('#launchgate-theme-css').rawText).toBe(content);
  });

  it('lists the installed themes when asked for another', async () => {
    await expect(call('wordpress.activate_theme', { theme: 'astra' })).rejects.toThrow(/"astra".*twentytwentythree/);
  });

  it("brings a removed page back with the owner's text, and leaves the others", async () => {
    const before = await publishedPages(url);
    const { id } = before.find((page) => page.title === 'C#');
    await (await logIn(url, OWNER.admin_password)).rest(`pages/${id}`, { content: 'By the owner' });

    expect(await call('wordpress.remove_page', { title: 'C#' })).toEqual({ removed: true });
    expect(await call('wordpress.remove_page', { title: 'C#' })).toEqual({ removed: false });
    expect(await call('wordpress.remove_page', { title: 'home' })).toEqual({ removed: false });
    expect(await publishedPages(url)).toEqual(before.filter((page) => page.id !== id));

    const page = await call('wordpress.create_page', { title: 'C#' });
    expect(page.id).toBe(id);
    expect((await visit(page.url)).querySelector('main').text).toContain('By the owner');
  });

  it('shows a text as it was typed, with no shortcode run and no address embedded', async () => {
    const lines = ['[embed]<b>', `${url}/offers/`, '[/embed]', `${url}/offers/`, 'The end'];
    const page = await call('wordpress.create_page', { title: 'Typed', text: lines.join('\n') });
    const shown = (await visit(page.url)).querySelector('.entry-content').text;
    await call('wordpress.remove_page', { title: 'Typed' });
    expect(shown.trim().split(/\s*\n\s*/)).toEqual(lines);
  });

  it("keeps the owner's new password, until the plan gives another", async () => {
    await (await logIn(url, OWNER.admin_password)).rest('users/me', { password: 'chosen by the owner' });
    await call('wordpress.install', { ...OWNER, admin_email: 'new@example.com' });
    const owner = await logIn(url, 'chosen by the owner');
    expect(await owner.rest('settings')).toMatchObject({ email: 'new@example.com' });

    await call('wordpress.install', { ...OWNER, admin_password: 'given by the plan' });
    expect(await logIn(url, 'given by the plan')).toBeDefined();
  });

  it('is closed to another tenant', async () => {
    await expect(call('wordpress.update_settings', { title: 'Ours' }, 'Default')).rejects.toThrow(
      'has no site "promo"',
    );
    await expect(call('qa.check_site', { title: TITLE }, 'Default')).rejects.toThrow('has no site "promo"');
    expect(await call('wordpress.uninstall', {}, 'Default')).toEqual({ removed: false });
    expect((await visit(url)).querySelector('title').text).toBe(TITLE);
  });
});

describe('taking a site back', () => {
  const resets = ['reset_theme', 'reset_navigation', 'remove_analytics', 'reset_settings'];

  it('undoes the theme, the order and the title', async () => {
    for (const tool of resets) expect(await call(`wordpress.${tool}`)).toEqual({ site_exists: true });
    const home = await visit(url);
    expect(home.querySelector('title').text).toBe('');
    expect(home.querySelector('meta[name=launchgate-theme]').getAttribute('content')).toBe('twentytwentythree');
    const links = await navigation(url);
    expect(links.indexOf('C#')).toBeLessThan(links.indexOf('Offers'));
  });

  it('leaves no process and no file', async () => {
    const folder = await realpath(join(dataDir, 'wordpress'));
    expect(await processesWith(folder)).not.toEqual([]);
    expect(await call('wordpress.uninstall')).toEqual({ removed: true });
    expect(await isUp(url)).toBe(false);
    expect(await processesWith(folder)).toEqual([]);
    for (const name of ['wordpress', 'sites', 'run', 'logs']) expect(await readdir(join(dataDir, name))).toEqual([]);
  });

  it('succeeds when the site is already gone', async () => {
    for (const tool of resets) expect(await call(`wordpress.${tool}`)).toEqual({ site_exists: false });
    expect(await call('wordpress.remove_page', { title: 'Offers' })).toEqual({ removed: false });
    expect(await call('wordpress.uninstall')).toEqual({ removed: false });
  });
});

it('refuses an email that WordPress would not accept, and makes no site', async () => {
  await expect(call('wordpress.install', { ...OWNER, admin_email: 'web@intranet' })).rejects.toThrow(
    'another admin_email',
  );
  expect(await readdir(join(dataDir, 'wordpress'))).toEqual([]);
});
