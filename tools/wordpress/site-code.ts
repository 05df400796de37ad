import { readFile } from 'node:fs/promises';
import type { TextFile } from '../git/commit-files.js';
import { below, readFiles } from '../website/text-files.js';

const ONLY_FOR = {
  local: /^(router|run-command|wp-config|must-use\/launchgate-offline)\.php$/,
  container: /^container\/|^must-use\/launchgate-commands\.php$/,
};

/** The PHP that Launchgate adds to WordPress, with a child of each of these themes. */
export async function siteCode(host: keyof typeof ONLY_FOR, themes: readonly string[]): Promise<TextFile[]> {
  const others = ONLY_FOR[host === 'local' ? 'container' : 'local'];
  const scripts = await readFiles(new URL('php', import.meta.url));
  const children = await Promise.all(
    themes.map(async (theme) => below(`must-use/themes/${theme}-site`, await childTheme(theme))),
  );
  return [...scripts.filter(({ path }) => !others.test(path)), ...children.flat()];
}

/** The site's own theme. It takes all but its stylesheet from its parent, which is WordPress's to update. */
export async function childTheme(parent: string): Promise<TextFile[]> {
  const styles = await readFile(new URL('child-theme.css', import.meta.url), 'utf8');
  return [{ path: 'style.css', content: `/*\nTheme Name: Site on ${parent}\nTemplate: ${parent}\n*/\n\n${styles}` }];
}
