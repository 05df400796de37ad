import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { connect, newDataDir, OWNER } from './connect.js';
import { isUp, until } from './visitor.js';

const TITLE = '[Shop](http://example.com) <b>';
const ALLOWED = { addresses: { private_ranges: ['127.0.0.1'] } };
const requests = [];
const workers = [];
let dataDir, server, url;

const page = (title, body) =>
  `<!doctype html><html lang="en"><title>${title}</title><main><h1>${title}</h1>${body}</main></html>`;
const pages = () => ({
  '/': page(
    '[Shop](http://example.com) &lt;b&gt;',
    `<nav><a href="/about">About</a><a href="/moved">Moved</a></nav><img src="/logo.png"><h4>Skips a level</h4>
     <a href="mailto:a@example.com">Mail</a><a href="${url.replace('127.0.0.1', 'localhost')}/partner">Partner</a>
     <script>document.title = 'ran'; fetch('/ran')</script>`,
  ),
  '/about': page('Other', '<h2>About</h2><a href="/gone">Gone</a>'),
  '/logo.png': '',
});

async function start(qa = {}) {
  workers.push(await connect(dataDir, { qa }));
  return workers.at(-1);
}

const faultsOf = async (call) => (await call.catch((error) => error)).message.match(/^- .*/gm);

beforeAll(async () => {
  dataDir = await newDataDir();
  server = createServer((request, response) => {
    requests.push(`${request.headers.host}${request.url}`);
    if (request.url === '/moved')
      return response.writeHead(302, { location: `${url.replace('127.0.0.1', 'localhost')}/about` }).end();
    const body = pages()[request.url];
    response.writeHead(body === undefined ? 404 : 200).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${server.address().port}`;
});

afterAll(async () => {
  for (const worker of workers) await worker.stop();
  server.close();
  await rm(dirname(dataDir), { recursive: true });
});

describe('what the quality check may fetch', () => {
  it("is no private address but the tenant's own site, which comes back after a restart", async () => {
    const worker = await start();
    const own = (await worker.call('eleventy.install', { site: 'own', ...OWNER })).url;
    await worker.call('eleventy.update_settings', { site: 'own', title: 'Own' });
    const check = (args, tenant?) =>
      worker.call('qa.check_site', { site: 'own', title: 'Own', accessibility: 'off', ...args }, tenant);
    await expect(check({})).resolves.toMatchObject({ url: own });
    await expect(check({ url: own }, 'acme')).rejects.toThrow('private or reserved address');
    await expect(check({ url })).rejects.toThrow('private or reserved address');
    await expect(worker.call('qa.check_address', { url })).rejects.toThrow('mcpServers.qa.settings');
    expect(requests).toEqual([]);

    // A second worker shares the site, and serves it once the first has stopped.
    const heir = await start();
    await heir.call('eleventy.create_page', { site: 'own', title: 'About' });
    await worker.stop();
    await until(() => isUp(own));
    expect(heir.logged).toEqual([]);
  });

  it('is only the hosts that the operator allows, also after a redirect', async () => {
    const worker = await start({ addresses: { ...ALLOWED.addresses, hosts: ['127.0.0.1'] }, outside_links: true });
    const call = worker.call('qa.check_site', {
      site: 'shop',
      url,
      title: TITLE,
      pages: ['Moved'],
      accessibility: 'off',
    });
    expect(await faultsOf(call)).toEqual([expect.stringContaining('page "Moved": localhost is not an allowed host')]);
    expect(worker.files[0]).toContain('/partner was not followed');
    expect(requests.filter((request) => request.startsWith('localhost'))).toEqual([]);
  });
});

describe('a site with faults', () => {
  let worker, faults;

  beforeAll(async () => {
    worker = await start({ addresses: { ...ALLOWED.addresses, hosts: ['127.0.0.1'] } });
    faults = await faultsOf(worker.call('qa.check_site', { site: 'shop', url, title: TITLE, pages: ['About'] }));
  });

  it("fails for a page's title, a dead link and a critical accessibility violation", () => {
    expect(faults).toEqual([
      `- page "About": the title of ${url}/about is wrong: it is "Other", not "About"`,
      `- links: ${url}/gone answers HTTP 404; it is on ${url}/about`,
      `- accessibility: Images must have alternative text (image-alt, critical): img on ${url}/`,
    ]);
  });

  it('leaves a report with the lesser findings, what was not checked, and the title as text', () => {
    const [report] = worker.files;
    expect(report).toMatch(/## Warnings\n.*1 to other sites were not followed.*heading-order, moderate/s);
    expect(report).toContain(`<${url}/> is **not** as planned.`);
    expect(report).toMatch(/need a browser.*color-contrast/);
    expect(report.split('\n')[0]).toBe(String.raw`# Quality check of \[Shop\](http\://example.com) \<b\>`);
  });

  it('runs none of its scripts', () => {
    expect(requests.filter((request) => request.endsWith('/ran'))).toEqual([]);
  });
});
