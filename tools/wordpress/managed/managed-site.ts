import { escapeUTF8 } from 'entities';
import { z } from 'zod';
import type { TextFile } from '../../git/commit-files.js';
import { NoSuchSite, refuseIfAny, type HostReport, type SiteChange, type Website } from '../../website/website.js';
import { RestRefusal, type RestApi } from '../rest-api.js';
import { OwnPages, type Page } from './own-pages.js';

const CAPABILITIES = ['edit_pages', 'publish_pages', 'edit_published_pages', 'delete_pages', 'delete_published_pages'];
const CONTENTS = /(<nav class="launchgate-contents"[^>]*>).*?(<\/nav>)/s;

const LIMITS =
  "Its REST API cannot switch themes or add an analytics tag, and the plan leaves the site's title, menus, users and " +
  'pages as they are. The new pages are public at once, and a menu that lists every page will show them.';

/** Brackets would start a shortcode. */
const html = (text: string): string => escapeUTF8(text).replaceAll('&apos;', '&#039;').replaceAll('[', '&#91;');

/** An address on a line of its own would be fetched and embedded. */
function paragraph(text: string, mark: string): string {
  const shown = html(text).replaceAll('://', '&#58;//');
  return `<!-- wp:paragraph {"className":"${mark}"} -->\n<p class="${mark}">${shown}</p>\n<!-- /wp:paragraph -->`;
}

/** A section of a WordPress that someone else runs: one page, with the plan's pages below it. */
export class ManagedSite implements Website {
  private readonly pages: OwnPages;

  constructor(
    private readonly api: RestApi,
    tenant: string,
    private readonly name: string,
  ) {
    this.pages = new OwnPages(api, [tenant, name]);
  }

  async check(): Promise<HostReport> {
    const { url } = this.api;
    const { capabilities } = await this.pages.whoAmI().catch((error: unknown) => {
      if (!(error instanceof RestRefusal) || error.status !== 401) throw error;
      const cure = 'An operator can check both, and that the web server passes the Authorization header on';
      throw new Error(`WordPress at ${url} does not accept the user and application password. ${cure}.`);
    });
    const lacking = CAPABILITIES.filter((name) => !capabilities[name]);
    refuseIfAny(url, [lacking.length > 0 && `Its user may not ${lacking.join(', ')}. An editor may.`]);
    return {
      found: 'WordPress, and a user who may publish pages',
      limits: `${url} is not Launchgate's. ${LIMITS}`,
      url,
    };
  }

  /** On a section that exists, only the title is set: its address stays. */
  async addSection(title: string, slug: string): Promise<string> {
    const earlier = await this.pages.find();
    if (earlier) return (await this.pages.update(await this.pages.restore(earlier), { title: html(title) })).link;
    const mark = this.pages.markOf();
    const contents = `<div class="${mark}"><nav class="launchgate-contents" aria-label="Pages of this section"></nav></div>`;
    const content = `<!-- wp:html -->\n${contents}\n<!-- /wp:html -->`;
    return (await this.pages.create({ title: html(title), slug: await this.freeSlug(slug.slice(0, 100)), content }))
      .link;
  }

  removeSection(): Promise<boolean> {
    return this.pages.trash();
  }

  async createPage(title: string, text: string): Promise<{ id: number; url: string }> {
    const [section, earlier] = await Promise.all([this.section(), this.pages.find(title)]);
    const content = paragraph(text, this.pages.markOf(title));
    const { id, link } = await (earlier
      ? this.pages.restore(earlier)
      : this.pages.create({ title: html(title), parent: section.id, content }));
    return { id, url: link };
  }

  removePage(title: string): Promise<boolean> {
    return this.pages.trash(title);
  }

  /** Only the list of links is rewritten, so what someone has added to the section's front page stays. */
  async change({ order, ...rest }: SiteChange): Promise<void> {
    if (Object.keys(rest).length > 0) this.refuse();
    const section = await this.section();
    const items = [];
    for (const title of order ?? []) {
      const page = await this.pages.find(title);
      if (page?.status === 'publish') items.push(`<li><a href="${html(page.link)}">${html(title)}</a></li>`);
    }
    const list = items.length > 0 ? `<ul>${items.join('')}</ul>` : '';
    const content = section.content.raw.replace(CONTENTS, (_, open: string, close: string) => open + list + close);
    if (content !== section.content.raw) await this.pages.update(section, { content });
  }

  install(): never {
    this.refuse();
  }

  remove(): never {
    this.refuse();
  }

  /** Its theme and its deployment are not the plan's. */
  projectFiles(): Promise<TextFile[]> {
    return Promise.resolve([]);
  }

  private refuse(): never {
    throw new Error(
      `${this.api.url} is not Launchgate's: only a section and its pages can be added and removed there.`,
    );
  }

  private async section(): Promise<Page> {
    const page = await this.pages.find();
    if (page && page.status !== 'trash') return page;
    throw new NoSuchSite(this.name, `at ${this.api.url}`, 'wordpress.add_section');
  }

  /** WordPress keeps pages apart by itself, but lets a new page hide a post that has the same address. */
  private async freeSlug(slug: string): Promise<string> {
    const posts = await this.api.get('wp/v2/posts', { slug, _fields: 'id' }, z.array(z.unknown()));
    return posts.length > 0 ? `${slug}-${this.pages.markOf().slice(-6)}` : slug;
  }
}
