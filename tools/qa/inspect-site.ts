import type { HTMLElement } from 'node-html-parser';
import { fetchPage } from './fetch-page.js';

export interface Expected {
  title: string;
  theme?: string | undefined;
  pages: string[];
  analytics_id?: string | undefined;
}

export interface Finding {
  check: string;
  /** Absent if the check passed. */
  fault?: string | undefined;
}

/** As a browser shows it. */
const shown = (text = ''): string => text.toWellFormed().replace(/\s+/g, ' ').trim();

/** Judges a site only by the HTML that it serves, and goes on after a fault, so that all are found. */
export async function inspectSite(site: string, expected: Expected): Promise<Finding[]> {
  const home = await fetchPage(site, '/');
  if (typeof home === 'string') return [{ check: 'home page', fault: home }];

  const findings: Finding[] = [{ check: 'title', fault: titleFault(home, expected.title) }];
  if (expected.theme) findings.push({ check: 'theme', fault: themeFault(home, expected.theme) });
  findings.push({ check: 'analytics', fault: analyticsFault(home, expected.analytics_id) });
  for (const title of new Set(expected.pages)) {
    findings.push({ check: `page "${title}"`, fault: await pageFault(site, home, title) });
  }
  return findings;
}

function titleFault(home: HTMLElement, title: string): string | undefined {
  const actual = shown(home.querySelector('title')?.text);
  // WordPress adds the tagline, if the owner has written one.
  const matches = actual === shown(title) || actual.startsWith(`${shown(title)} – `);
  return matches ? undefined : `it is "${actual}", not "${title}"`;
}

function themeFault(home: HTMLElement, theme: string): string | undefined {
  const actual = home.querySelector('meta[name="launchgate-theme"]')?.getAttribute('content');
  return actual === theme ? undefined : `it is ${actual ?? 'not named'}, not ${theme}`;
}

function analyticsFault(home: HTMLElement, id: string | undefined): string | undefined {
  const sources = home.querySelectorAll('script[src]').map((script) => script.getAttribute('src') ?? '');
  const ids = sources.flatMap((source) => /googletagmanager\.com\/gtag\/js\?id=([\w-]+)/.exec(source)?.[1] ?? []);
  if (ids.join() === (id ?? '')) return undefined;
  return `the home page has ${ids.length > 0 ? `the tag of ${ids.join(' and ')}` : 'no tag'}, and should have ${id ? `that of ${id}` : 'none'}`;
}

async function pageFault(site: string, home: HTMLElement, title: string): Promise<string | undefined> {
  const links = home
    .querySelectorAll('nav a[href]')
    .map((a) => ({ text: shown(a.text), href: a.getAttribute('href') ?? '' }));
  const isHome = links.some(
    ({ text, href }) => href === `${site}/` && text.toLowerCase() === shown(title).toLowerCase(),
  );
  if (isHome) return undefined;

  const link = links.find(({ text }) => text === shown(title));
  if (!link) return "the home page's navigation has no link to it";
  const page = await fetchPage(site, link.href);
  if (typeof page === 'string') return page;
  const headed = page.querySelectorAll('main h1').some((heading) => shown(heading.text) === shown(title));
  return headed ? undefined : `${link.href} does not have it as its heading`;
}
