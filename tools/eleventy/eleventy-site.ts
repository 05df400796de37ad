import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { unlessMissing, writePrivateFile } from '../../src/platform/host/files.js';
import type { TextFile } from '../git/commit-files.js';
import { scopedName } from '../tenant-scope.js';
import type { SiteHost } from '../website/site-host.js';
import { readSiteName } from '../website/site-name.js';
import { siteUrl } from '../website/site-records.js';
import { wellFormedJson } from '../website/text-files.js';
import { NoSuchSite } from '../website/website.js';
import type { HostReport, Installed, PlannedSite, SiteChange, Website } from '../website/website.js';
import { build, projectFiles } from './build.js';
import type { StaticSite } from './static-runner.js';

/** Those of project/theme/style.css. */
const THEMES = ['twentytwentythree', 'twentytwentytwo', 'twentytwentyone'];
const ONLY_LOCAL =
  'Eleventy serves only the hosting target local: local_docker, kubernetes and managed need WordPress.';

const Content = z.object({
  title: z.string().nullish(),
  theme: z.string().nullish(),
  analytics_id: z.string().nullish(),
  order: z.array(z.string()).nullish(),
  pages: z.array(z.object({ title: z.string(), text: z.string() })).default([]),
});
type Content = z.infer<typeof Content>;

/** A static site on this machine. Every change edits its content file, and builds it again. */
export class EleventySite implements Website {
  private readonly id: string;

  constructor(
    private readonly host: SiteHost<StaticSite>,
    tenant: string,
    private readonly name: string,
  ) {
    if (readSiteName(name).target !== 'local') throw new Error(ONLY_LOCAL);
    this.id = scopedName(tenant, name);
  }

  check({ theme }: PlannedSite): Promise<HostReport> {
    checkTheme(theme);
    const limits =
      'The site is static, built with Eleventy. It has no editor and no login, so the admin email and password are ' +
      `not used, and a theme sets only its colours and type. ${ONLY_LOCAL}`;
    return Promise.resolve({ found: 'Eleventy', limits });
  }

  async install(): Promise<Installed> {
    await this.host.create(this.id, publish);
    return { url: await this.use((site) => Promise.resolve(siteUrl(site))), admin_url: null, admin_user: null };
  }

  remove(): Promise<boolean> {
    return this.host.remove(this.id);
  }

  async change(change: SiteChange): Promise<void> {
    checkTheme(change.theme);
    await this.edit((content) => ({ ...content, ...change }));
  }

  async createPage(typed: string, text: string): Promise<{ url: string }> {
    const title = typed.toWellFormed();
    const { pages, url } = await this.edit((content) =>
      content.pages.some((page) => page.title === title)
        ? content
        : { ...content, pages: [...content.pages, { title, text }] },
    );
    // A page called "home" is the home page.
    return { url: url + (pages.find((page) => page.title === title)?.url ?? '/') };
  }

  async removePage(title: string): Promise<boolean> {
    let removed = false;
    await this.edit((content) => {
      const pages = content.pages.filter((page) => page.title !== title.toWellFormed());
      removed = pages.length < content.pages.length;
      return { ...content, pages };
    });
    return removed;
  }

  projectFiles(): Promise<TextFile[]> {
    return projectFiles();
  }

  /** The lock is let go between the two, so that changes which come together share one build. */
  private async edit(change: (content: Content) => Content): ReturnType<typeof publish> {
    await this.use(async (site) => {
      await writePrivateFile(contentFile(site), wellFormedJson(change(await contentOf(site))));
      return true;
    });
    return this.use(publish);
  }

  private async use<T>(work: (site: StaticSite) => Promise<T>): Promise<T> {
    const outcome = await this.host.use(this.id, work);
    if (outcome === undefined) throw new NoSuchSite(this.name, 'on this machine', 'eleventy.install');
    return outcome;
  }
}

function checkTheme(theme: string | null | undefined): void {
  if (theme && !THEMES.includes(theme))
    throw new Error(`There is no theme "${theme}"; choose one of: ${THEMES.join(', ')}`);
}

const contentFile = ({ folder }: StaticSite): string => join(folder, 'content.json');

async function contentOf(site: StaticSite): Promise<Content> {
  return Content.parse(JSON.parse((await unlessMissing(readFile(contentFile(site), 'utf8'))) ?? '{}'));
}

async function publish(site: StaticSite): Promise<{ url: string; pages: Awaited<ReturnType<typeof build>> }> {
  const { order, pages, ...settings } = await contentOf(site);
  const planned = order ?? [];
  const rank = ({ title }: { title: string }): number =>
    planned.includes(title) ? planned.indexOf(title) : planned.length;
  const sorted = pages.toSorted(
    (left, right) => rank(left) - rank(right) || left.title.localeCompare(right.title, 'en'),
  );
  return { url: siteUrl(site), pages: await build(site.folder, { ...settings, pages: sorted }) };
}
