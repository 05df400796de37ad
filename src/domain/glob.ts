import { RE2JS } from 're2js';
import { RecentMap } from './recent-map.js';

const compiled = new RecentMap<string, RE2JS>(1000);

/** `*` stands for any text, and `?` for one character. On RE2, because requests bring globs too. */
export function matchesGlob(glob: string, name: string): boolean {
  const asPattern = (part: string): string => (part === '*' ? '.*' : part === '?' ? '.' : RE2JS.quote(part));
  return compiled
    .obtain(glob, () =>
      RE2JS.compile(
        glob
          .split(/([*?])/)
          .map(asPattern)
          .join(''),
        RE2JS.DOTALL,
      ),
    )
    .matches(name);
}

/** With no list, everything is allowed. */
export function isAllowed(globs: readonly string[] | undefined, name: string): boolean {
  return globs?.some((glob) => matchesGlob(glob, name)) ?? true;
}
