import type { Finding } from './finding.js';
import type { Page, Visitor } from './visitor.js';

export interface Expected {
  title: string;
  theme?: string | undefined;
  pages: string[];
  analytics_id?: string | undefined;
  /** It is part of someone else's site, with that site's tag and typography. */
  isSection: boolean;
}

/** As a browser shows it. */
const shown = (text = ''): string => text.toWellFormed().replace(/\s+/g, ' ').trim();

/** WordPress curls quotes, joins dashes and corrects its own name, unless told not to. */
const untypeset = (text = ''): string =>
  shown(text)
    .toLowerCase()
    .replace(/[‘’′“”″«»„"`]|''/g, "'")
    .replace(/[-–—]+/g, '-')
    .replaceAll('…', '...')
    .replaceAll('×', 'x');

/** Judges a site only by the HTML that it serves, and goes on after a fault, so that all are found. */
export async function inspectSite(
  visitor: Visitor,
  url: URL,
  expected: Expected,
): Promise<{ findings: Finding[]; pages: Page[] }> {
  const home = await visitor.open(url);
  if (typeof home === 'string') return { findings: [{ check: 'home page', fault: home }], pages: [] };

  const read = expected.isSection ? untypeset : shown;
  const findings: Finding[] = [{ check: 'title', fault: titleFault(home, expected.title, read) }];
  if (expected.theme) findings.push({ check: 'theme', fault: themeFault(home, expected.theme) });
  const pages = [home];
  const ofPages: Finding[] = [];
  for (const title of new Set(expected.pages)) {
    const page = await linkedPage(visitor, home, title, read);
    const isOther = typeof page !== 'string' && page !== home;
    if (isOther) pages.push(page);
    const fault = isOther ? pageFault(page, title, read) : undefined;
    ofPages.push({ check: `page "${title}"`, fault: typeof page === 'string' ? page : fault });
  }
  if (!expected.isSection || expected.analytics_id) {
    const faults = pages.map((page) => analyticsFault(page, page === home, expected.analytics_id));
    findings.push({ check: 'analytics', fault: faults.find((fault) => fault !== undefined) });
  }
  return { findings: [...findings, ...ofPages], pages };
}

function titleFault({ root }: Page, title: string, read: typeof shown): string | undefined {
  const actual = root.querySelector('title')?.text;
  // A site's name or its tagline may follow, after a mark that stands alone.
  const rest = read(actual).startsWith(read(title)) ? read(actual).slice(read(title).length) : undefined;
  return rest !== undefined && /^( [-–—|·•»'] |$)/.test(rest) ? undefined : `it is "${shown(actual)}", not "${title}"`;
}

function themeFault({ root }: Page, theme: string): string | undefined {
  const actual = root.querySelector('meta[name="launchgate-theme"]')?.getAttribute('content');
  return actual === theme ? undefined : `it is ${actual ?? 'not named'}, not ${theme}`;
}

function analyticsFault({ root, url }: Page, isHome: boolean, id: string | undefined): string | undefined {
  const sources = root.querySelectorAll('script[src]').map((script) => script.getAttribute('src') ?? '');
  const ids = sources.flatMap((source) => /googletagmanager\.com\/gtag\/js\?id=([\w-]+)/.exec(source)?.[1] ?? []);
  if (ids.join() === (id ?? '')) return undefined;
  const has = ids.length > 0 ? `the tag of ${ids.join(' and ')}` : 'no tag';
  return `${isHome ? 'the home page' : url} has ${has}, and should have ${id ? `that of ${id}` : 'none'}`;
}

/** A section's own list comes first: the site around it may have a page of the same title. */
async function linkedPage(visitor: Visitor, home: Page, title: string, read: typeof shown): Promise<Page | string> {
  const links = ['nav.launchgate-contents a[href]', 'nav a[href]']
    .flatMap((selector) => home.root.querySelectorAll(selector))
    .flatMap((a) => {
      const href = a.getAttribute('href') ?? '';
      return URL.canParse(href, home.url) ? [{ text: read(a.text), url: new URL(href, home.url) }] : [];
    });
  if (links.some(({ text, url }) => url.href === home.url && text.toLowerCase() === read(title).toLowerCase())) {
    return home;
  }
  const link = links.find(({ text }) => text === read(title));
  if (!link) return "the home page's navigation has no link to it";
  return link.url.origin === new URL(home.url).origin ? visitor.open(link.url) : `${link.url.href} is not on this site`;
}

function pageFault(page: Page, title: string, read: typeof shown): string | undefined {
  const headed = page.root.querySelectorAll('h1, h2').some((heading) => read(heading.text) === read(title));
  if (!headed) return `${page.url} does not have it as its heading`;
  const wrongTitle = titleFault(page, title, read);
  return wrongTitle && `the title of ${page.url} is wrong: ${wrongTitle}`;
}
