import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { digestOf } from '../../src/domain/digest.js';
import { isUp, logIn, navigation, publishedPages, visit } from '../host/tools/visitor.js';
import { expectWholeChain, statuses } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const TITLE = String.raw`L'Atelier "Nord": A\B #1 $&`;
const system = useSystem();

const shownTitle = async (url) => (await visit(url)).querySelector('.wp-block-site-title').text;
const described = ({ outputs }) => JSON.parse(readFileSync(join(outputs.repository_path, 'site.json'), 'utf8'));

// One site, through its life.
describe('a website on real WordPress', () => {
  let plan;
  let url;
  let password;

  it('goes from a sentence to a live site, with its title the same in plan, call, record and site', async () => {
    const asked = await system.api.analyze({ prompt: 'Create a WordPress campaign site, admin is web@example.com' });
    expect([asked.capsule, asked.answers.admin_email.value]).toEqual(['website_build_v1', 'web@example.com']);
    const ready = await system.api.do(asked, 'intake', { answers: { site_title: TITLE }, accept_defaults: true });
    const { manifest } = await system.api.preview(ready);
    plan = await system.api.when(
      await system.api.approve(ready),
      ({ completed_at, status }) => completed_at || status === 'needs_attention',
      280,
    );
    expect([plan.status, statuses(plan.modules)]).toMatchObject([
      'completed',
      { wordpress_deploy: 'completed', kubernetes_cluster: 'skipped', repository: 'completed', qa: 'completed' },
    ]);
    url = plan.outputs.site_url;

    const { id, tool, args } = manifest.steps.find(({ tool }) => tool === 'wordpress.update_settings');
    expect([plan.answers.site_title.value, args.title, described(plan).title, await shownTitle(url)]).toEqual([
      TITLE,
      TITLE,
      TITLE,
      TITLE,
    ]);
    const events = await system.api.events(plan);
    const { data } = events.find((event) => event.type === 'step.started' && event.data.step_id === id);
    expect(data).toMatchObject({ title: `Name the site ${TITLE}`, call_hash: digestOf({ tool, args }) });
    expect(await navigation(url)).toEqual(expect.arrayContaining(['About', 'Contact']));
  }, 300_000);

  it('lets its owner log in with the revealed password, which is nowhere else', async () => {
    ({ value: password } = await system.api.do(plan, `secrets/${plan.outputs.admin_password.$secret}/reveal`));
    expect(await logIn(url, `not ${password}`)).toBeUndefined();
    const owner = await logIn(url, password, plan.outputs.admin_user);
    expect((await owner.rest('settings')).email).toBe('web@example.com');
    expect(JSON.stringify([await system.api.read(plan), await system.api.events(plan), system.log()])).not.toContain(
      password,
    );
  });

  it('is back at its address after a restart', async () => {
    await system.dev.stop();
    expect(await isUp(url)).toBe(false);
    await system.restart();
    await until('the site', () => isUp(url));
    expect(await shownTitle(url)).toBe(TITLE);
  });

  it('keeps its address, its password and an untouched page when its title and pages are amended', async () => {
    const about = async () => (await publishedPages(url)).find(({ title }) => title === 'About');
    const before = await about();
    const amended = await system.api.do(plan, 'amend', { answers: { site_title: 'Süd', pages: ['Blog', 'About'] } });
    const { changes, warnings } = await system.api.preview(plan);
    expect([changes.undo, changes.left, warnings]).toEqual([['wordpress_theme.page.1@1'], [], []]);
    expect(changes.keep).toEqual(expect.arrayContaining(['wordpress_deploy.install', 'wordpress_theme.page.1']));

    const done = await system.api.run(amended);
    expect([done.status, done.outputs]).toEqual(['completed', plan.outputs]);
    expect([await shownTitle(url), described(done).title, await about()]).toEqual(['Süd', 'Süd', before]);
    expect((await navigation(url)).filter((title) => title !== 'Home')).toEqual(['Blog', 'About']);
    expect((await publishedPages(url)).map(({ title }) => title)).not.toContain('Contact');
    expect(await logIn(url, password)).toBeDefined();
  });

  it('leaves nothing when it is undone', async () => {
    const stored = () =>
      ['sites', 'wordpress', 'repositories']
        .flatMap((folder) => readdirSync(system.path('data', folder)))
        .filter((name) => !name.startsWith('.'));
    expect(stored().length).toBeGreaterThanOrEqual(3);
    const asked = await system.api.do(plan, 'undo');
    expect((await system.api.preview(plan)).changes.left).toEqual([]);
    const done = await system.api.run(asked);
    expect([done.status, done.outputs, stored()]).toEqual(['undone', {}, []]);
    expect([await isUp(url), existsSync(plan.outputs.repository_path)]).toEqual([false, false]);
    expectWholeChain(await system.api.events(plan));
  });
});
