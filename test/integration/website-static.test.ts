import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { parse } from 'node-html-parser';
import { isUp, navigation, visit } from '../host/tools/visitor.js';
import { startGitea } from '../support/gitea.js';
import { useSystem } from '../support/system.js';

/** It means something to HTML, YAML, Nunjucks, Liquid and a shell. */
const TITLE = `L'Atelier "Nord": {{ 6 * 7 }} {% include "x" %} <script>alert(1)</script> $(id) &amp;`;
const PAGES = ['About', 'C++', 'C#', '日本語', '../{{ 6 * 7 }}'];
let gitea;

afterAll(() => gitea?.stop());

const system = useSystem({
  // Nothing can be found or installed there, so this machine has no WordPress.
  env: { LAUNCHGATE_CACHE_DIR: join(devNull, 'cache') },
  async config({ folder }) {
    gitea = await startGitea(folder);
    // Any server with the cms tools can be called ghost. This one is Eleventy under that name.
    return {
      mcpServers: { forge: { settings: gitea.settings }, ghost: { built_in: 'eleventy', tenants: ['haunted'] } },
    };
  },
});

const cmsOf = ({ tool_suggestions }) => tool_suggestions.find(({ type }) => type === 'cms');
const errors = ({ steps }) => steps.flatMap(({ result }) => result?.error?.message ?? []);
const pushed = async (path) => (await gitea.send('GET', `/repos/acme/nord/raw/${path}`)).body;

describe('a machine with no PHP', () => {
  it('is offered Ghost first where such a server is configured', async () => {
    const api = await system.api.as('ana', ['requester'], { tenant: 'haunted' });
    expect(cmsOf(await api.analyze({ prompt: 'Build a website', answers: { hosting_target: 'local' } }))).toMatchObject(
      {
        chosen: 'ghost',
        alternatives: ['ghost', 'eleventy'],
      },
    );
  });

  it('says before approval that Eleventy cannot serve another target', async () => {
    const prompt = 'Build a website called "Nord" in Docker, admin is web@example.com';
    const plan = await system.api.analyze({ prompt, accept_defaults: true });
    expect((await system.api.preview(plan)).problems).toContainEqual({
      code: 'no_server',
      message: expect.stringMatching(/wordpress is unavailable.*eleventy lacks deploy/),
    });
  });
});

describe('a static site', () => {
  let plan, url;

  it('is what the plan falls back to, and says so', async () => {
    plan = await system.api.analyze({
      prompt: 'Build a website with G-TEST123456, admin is web@example.com, and push it to Gitea as nord',
      answers: { site_title: TITLE, pages: PAGES, theme: 'twentytwentyone' },
      accept_defaults: true,
    });
    expect(plan.risks).toEqual(
      expect.arrayContaining([
        expect.stringMatching(
          /^The cms is eleventy, not wordpress: it is the fallback, because wordpress is unavailable/,
        ),
        expect.stringContaining('local_docker, kubernetes and managed need WordPress'),
      ]),
    );
  });

  it('shows its title and pages as typed, and has nothing to log in to', async () => {
    plan = await system.api.run(plan);
    expect([plan.status, errors(plan), plan.outputs.admin_url]).toEqual(['completed', [], null]);
    url = plan.outputs.site_url;
    const home = await visit(url);
    expect([home.querySelector('title').text, home.querySelector('h1').text]).toEqual([TITLE, TITLE]);
    expect(home.toString()).not.toContain('<script>alert');
    expect(await navigation(url)).toEqual(['Home', ...PAGES]);
    expect((await visit(`${url}/about/`)).querySelector('h1').text).toBe('About');
    expect((await fetch(`${url}/content.json`)).status).toBe(404);
  });

  it('leaves a report with no accessibility finding', async () => {
    const [{ number, name }] = (await system.api.read(plan, '/artifacts')).items;
    const { text } = await system.api.send('GET', `/v1/projects/${plan.plan_id}/artifacts/${number}`);
    expect([name, text]).toEqual(['qa-report.md', expect.stringMatching(/## Passed\n[^#]*- analytics\n/)]);
    expect(text.match(/^- accessibility.*/gm)).toEqual(['- accessibility']);
  });

  it('is pushed, as a project that builds the same site by itself', async () => {
    expect((await pushed('site.json')).title).toBe(TITLE);
    const clone = system.path('clone');
    execFileSync('git', ['clone', '--quiet', plan.outputs.repository_path, clone]);
    execFileSync(process.execPath, [resolve('node_modules/@11ty/eleventy/cmd.cjs'), '--quiet'], { cwd: clone });
    expect(parse(readFileSync(join(clone, '_site/index.html'), 'utf8')).toString()).toBe((await visit(url)).toString());
    expect(await pushed('theme/page.njk')).toBe(readFileSync(join(clone, 'theme/page.njk'), 'utf8'));
  });

  it('is amended at the same address, and pushed again', async () => {
    const amended = await system.api.do(plan, 'amend', { answers: { site_title: 'Süd', pages: ['Blog', 'C#'] } });
    const done = await system.api.run(amended);
    expect([done.status, errors(done), done.outputs]).toEqual(['completed', [], plan.outputs]);
    expect([await navigation(url), (await fetch(`${url}/about/`)).status]).toEqual([['Home', 'Blog', 'C#'], 404]);
    expect(await pushed('site.json')).toMatchObject({ title: 'Süd', pages: ['Blog', 'C#'] });
  });

  it('leaves nothing when it is undone', async () => {
    const asked = await system.api.do(plan, 'undo');
    expect((await system.api.preview(asked)).changes.left).toEqual([]);
    expect((await system.api.run(asked)).status).toBe('undone');
    expect([await isUp(url), readdirSync(system.path('data/eleventy'))]).toEqual([false, []]);
    expect((await gitea.send('GET', '/repos/acme/nord')).status).toBe(404);
  });
});
