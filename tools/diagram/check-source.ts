const QUOTED_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|(?<![\p{L}\d])'[^'\n]*'|#.*/gu;

const REFUSED: [pattern: RegExp, what: string][] = [
  [/(?<=\.\.\.|: {0,20})@/g, 'imports'],
  [/(?<=(?:^|[.{;]) {0,80})icon(?= *[:.])/gim, 'icons'],
  [/(?<=(?:^|[.{;]) {0,80})link(?= *:)/gim, 'links'],
  [/(?<=: {0,20})\|/g, 'Markdown, LaTeX and code blocks'],
];

/** Says where D2 asks for what could fetch or run something. `check-svg.ts` holds for what this misses. */
export function sourceFaults(source: string): string[] {
  const bare = source.replace(QUOTED_OR_COMMENT, (text) => '_'.repeat(text.length)).replaceAll('\t', ' ');
  return REFUSED.flatMap(([pattern, what]) => [...bare.matchAll(pattern)].map(({ index }) => ({ index, what })))
    .sort((left, right) => left.index - right.index)
    .slice(0, 10)
    .map(({ index, what }) => {
      const lines = source.slice(0, index).split('\n');
      return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${what} are not allowed`;
    });
}
