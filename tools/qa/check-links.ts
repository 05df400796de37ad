import pLimit from 'p-limit';
import { AddressRefused } from '../guards/address-rules.js';
import type { Finding } from './finding.js';
import type { Page, Visitor } from './visitor.js';

const MOST_LINKS = 200;
const AT_ONCE = 3;
const LINKS = [
  ['a', 'href'],
  ['link[rel="stylesheet"]', 'href'],
  ['img', 'src'],
  ['script', 'src'],
] as const;

/** Every link, stylesheet, image and script of these pages. Only one that leads into the plan's site can fail it. */
export async function checkLinks(visitor: Visitor, site: URL, pages: readonly Page[]): Promise<Finding[]> {
  const isOwn = ({ href }: URL): boolean => href.startsWith(site.href);
  const all = [...linksOf(pages).values()].sort((left, right) => Number(isOwn(right.url)) - Number(isOwn(left.url)));
  const wanted = all.filter(({ url }) => url.origin === site.origin || visitor.settings.outside_links);
  const followed = wanted.slice(0, MOST_LINKS);

  const findings = await pLimit(AT_ONCE).map(followed, async ({ url, on }): Promise<Finding[]> => {
    const outcome = await visitor.follow(url);
    if (typeof outcome === 'number' && outcome < 400) return [];
    if (outcome instanceof AddressRefused) {
      return [{ check: 'links', warning: `${url.href} was not followed: ${outcome.message}` }];
    }
    const problem = `${outcome instanceof Error ? outcome.message : `${url.href} answers HTTP ${outcome}`}; it is on ${on}`;
    return [{ check: 'links', [isOwn(url) ? 'fault' : 'warning']: problem }];
  });
  const passedOver = [
    all.length > wanted.length && `${all.length - wanted.length} to other sites were not followed`,
    wanted.length > MOST_LINKS && `${wanted.length - MOST_LINKS} past the first ${MOST_LINKS} were not followed`,
  ].flatMap((warning) => (warning ? [{ check: 'links', warning }] : []));
  return [{ check: 'links' }, ...findings.flat(), ...passedOver];
}

function linksOf(pages: readonly Page[]): Map<string, { url: URL; on: string }> {
  const links = new Map<string, { url: URL; on: string }>();
  for (const page of pages) {
    const written = LINKS.flatMap(([selector, attribute]) =>
      page.root.querySelectorAll(selector).flatMap((element) => element.getAttribute(attribute) ?? []),
    );
    for (const url of written.filter((link) => URL.canParse(link, page.url)).map((link) => new URL(link, page.url))) {
      url.hash = '';
      if (/^https?:$/.test(url.protocol) && !links.has(url.href)) links.set(url.href, { url, on: page.url });
    }
  }
  return links;
}
