import { z } from 'zod';
import { digestOf } from '../../website/text-files.js';
import type { RestApi } from '../rest-api.js';

const Raw = z.object({ raw: z.string() });
const Page = z.object({ id: z.int(), status: z.string(), link: z.string(), title: Raw, content: Raw });
export type Page = z.infer<typeof Page>;

export const Account = z.object({ id: z.int(), capabilities: z.record(z.string(), z.unknown()) });

/**
 * The pages that one plan has added to someone else's WordPress. The REST API keeps no field of ours, so each carries a
 * mark as a class in its content, which the editor preserves. A page with no mark, or by another author, is never
 * touched, whatever its title.
 */
export class OwnPages {
  private account?: Promise<z.infer<typeof Account>>;

  constructor(
    private readonly api: RestApi,
    private readonly owner: readonly string[],
  ) {}

  /** With no title, that of the section's front page. */
  markOf(title?: string): string {
    return `launchgate-${digestOf([...this.owner, title ?? null])}`;
  }

  /** The oldest, since a copy that someone made of it has the mark too. */
  async find(title?: string): Promise<Page | undefined> {
    const mark = this.markOf(title);
    const pages = await this.api.get(
      'wp/v2/pages',
      {
        search: mark,
        author: String((await this.whoAmI()).id),
        status: 'publish,future,draft,pending,private,trash',
        orderby: 'id',
        order: 'asc',
        context: 'edit',
      },
      z.array(Page),
    );
    return pages.find(({ content }) => content.raw.includes(mark));
  }

  whoAmI(): Promise<z.infer<typeof Account>> {
    return (this.account ??= this.api.get('wp/v2/users/me', { context: 'edit' }, Account));
  }

  create(fields: object): Promise<Page> {
    return this.api.post('wp/v2/pages', { status: 'publish', comment_status: 'closed', ...fields }, Page);
  }

  update({ id }: Page, fields: object): Promise<Page> {
    return this.api.post(`wp/v2/pages/${id}`, fields, Page);
  }

  /** One that its owner has only unpublished stays so. */
  restore(page: Page): Promise<Page> {
    return page.status === 'trash' ? this.update(page, { status: 'publish' }) : Promise.resolve(page);
  }

  /** Never deleted for good: someone may have written on it. */
  async trash(title?: string): Promise<boolean> {
    const page = await this.find(title);
    if (!page || page.status === 'trash') return false;
    await this.api.delete(`wp/v2/pages/${page.id}`);
    return true;
  }
}
