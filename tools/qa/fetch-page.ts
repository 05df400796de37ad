import { parse, type HTMLElement } from 'node-html-parser';

const TIMEOUT_MS = 20_000;

/** A page as a visitor gets it, or why there is none. It never leaves the site, by a link or by a redirect. */
export async function fetchPage(site: string, link: string): Promise<HTMLElement | string> {
  const url = URL.canParse(link, site) ? new URL(link, site) : undefined;
  if (url?.origin !== site) return `${link} is not on this site`;
  try {
    const response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
    const html = await response.text();
    return response.status === 200 ? parse(html) : `${url.href} answers HTTP ${response.status}`;
  } catch (error) {
    return `${url.href} does not answer (${(error as Error).message})`;
  }
}
