// Builds the site that site.json describes. What that file holds is data: it is escaped, and never read as a template.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const PLACEHOLDER = 'There will be more on this page soon.';

export default function (eleventy) {
  const site = JSON.parse(readFileSync('site.json', 'utf8'));
  const slugify = eleventy.getFilter('slugify');

  // "About us" is at /about-us/. Any other form of title gets a suffix, so that "C++" and "C#" differ, and so that an
  // address depends on no other page.
  function urlOf(title) {
    const slug = slugify(title, { decamelize: false }).slice(0, 80);
    const plain = slug.charAt(0).toUpperCase() + slug.slice(1).replaceAll('-', ' ');
    const suffix = createHash('sha256').update(title).digest('hex').slice(0, 8);
    return `/${title === plain ? slug : `${slug || 'page'}_${suffix}`}/`;
  }

  const pages = (site.pages ?? [])
    .map((page) => (typeof page === 'string' ? { title: page } : page))
    .filter(({ title }) => title.toLowerCase() !== 'home')
    .map(({ title, text = PLACEHOLDER }) => ({ title, text, url: urlOf(title) }));

  eleventy.addGlobalData('site', site);
  eleventy.addGlobalData('pages', [{ title: 'Home', url: '/' }, ...pages]);
  eleventy.setNunjucksEnvironmentOptions({ autoescape: true });
  eleventy.addPassthroughCopy({ 'theme/style.css': 'style.css' });
  return { dir: { input: 'theme' }, templateFormats: ['njk'] };
}
