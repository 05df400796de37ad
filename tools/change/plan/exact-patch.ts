import type { FileDiff, Hunk } from './read-diff.js';

const NO_NEWLINE = '\n\\ No newline at end of file\n';

/**
 * The diff as git would have written it against this content: true positions and counts, and the file's own line ends.
 * `content` is undefined where there is no such file. Throws if a hunk fits nowhere, or in more places than one.
 */
export function exactPatch(diff: FileDiff, content: string | undefined): string {
  const onlyAdds = diff.hunks.every(({ lines }) => lines.every((line) => /^[+\\]/.test(line)));
  const isNew = diff.from === null || (content === undefined && diff.hunks.length > 0 && onlyAdds);
  const [from, to] = [sourceOf(diff), diff.to ?? diff.from ?? ''];
  if (isNew && content !== undefined) throw new Error(`${to} exists already`);
  if (!isNew && content === undefined) throw new Error(`${from} is not a committed file`);

  const old = content ? content.split(/(?<=\n)/) : [];
  const hasMode = diff.headers.some((line) => / file mode /.test(line));
  const head = [
    `diff --git ${quoted(`a/${from}`)} ${quoted(`b/${to}`)}`,
    ...diff.headers,
    ...(hasMode ? [] : isNew ? ['new file mode 100644'] : diff.to === null ? ['deleted file mode 100644'] : []),
  ];
  const hunks = diff.to === null && diff.hunks.length === 0 ? [{ lines: old.map((line) => `-${line}`) }] : diff.hunks;
  const body = exactHunks(
    from,
    old,
    hunks.filter(({ lines }) => lines.some((line) => /^[-+]/.test(line))),
  );
  if (!body && head.length === 1) throw new Error(`its diff of ${to} changes nothing`);
  const names = [
    `--- ${isNew ? '/dev/null' : quoted(`a/${from}`)}`,
    `+++ ${diff.to === null ? '/dev/null' : quoted(`b/${to}`)}`,
  ];
  return `${[...head, ...(body ? names : [])].join('\n')}\n${body}`;
}

/** The file that a diff reads. Without git's word for a rename, "--- x.orig" and "+++ x" both mean x. */
export function sourceOf({ from, to, headers }: FileDiff): string {
  return (headers.some((line) => /^(rename|copy) /.test(line)) ? from : (to ?? from)) ?? '';
}

function exactHunks(path: string, old: string[], hunks: Hunk[]): string {
  const bare = old.map((line) => line.replace(/^\uFEFF/, '').trimEnd());
  const eol = old[0]?.endsWith('\r\n') ? '\r\n' : '\n';
  const placed = hunks.map((hunk, index) => ({ hunk, at: locate(bare, hunk, `hunk ${index + 1} of ${path}`) }));
  const lines: string[] = [];
  let next = 0;
  let endsBare = old.at(-1)?.endsWith('\n') === false;
  for (const { hunk, at } of placed.sort((a, b) => a.at - b.at)) {
    // Hunks may share context, but not what they change.
    let index = at;
    for (const [position, line] of hunk.lines.entries()) {
      if (line.startsWith(' ')) index++;
      else if (line.startsWith('\\')) endsBare = !hunk.lines[position - 1]?.startsWith('-');
      else {
        if (index < next) throw new Error(`two hunks of ${path} change the same lines`);
        while (next < index) lines.push(old[next++] ?? '');
        if (line.startsWith('-')) next = ++index;
        else lines.push(`${line.slice(1)}${eol}`);
      }
    }
  }
  const fresh = [...lines, ...old.slice(next)].map((line, index, all) => {
    if (index === all.length - 1 && endsBare) return line.replace(/\r?\n$/, '');
    return line.endsWith('\n') ? line : `${line}${eol}`;
  });
  return asHunk(old, fresh);
}

function locate(file: string[], { start, lines }: Hunk, name: string): number {
  const wanted = lines
    .filter((line) => /^[- ]/.test(line))
    .map((line) =>
      line
        .slice(1)
        .replace(/^\uFEFF/, '')
        .trimEnd(),
    );
  if (wanted.length === 0) {
    if (file.length === 0) return 0;
    if (start === undefined || start > file.length) throw new Error(`${name} has no context, and no line to go by`);
    return start;
  }
  const places = [...file.keys()].filter((at) => wanted.every((line, offset) => file[at + offset] === line));
  const place = places.length === 1 ? places[0] : places.find((at) => at + 1 === start);
  if (place !== undefined) return place;
  if (places.length === 0) throw new Error(`${name} does not match the file`);
  throw new Error(`${name} fits in ${places.length} places; give it more context`);
}

/** One hunk, from the first line that differs to the last. */
function asHunk(old: string[], fresh: string[]): string {
  const shortest = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === fresh[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const [removed, added] = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)];
  if (removed.length + added.length === 0) return '';
  const range = ({ length }: string[]): string => `${length === 0 ? head : head + 1},${length}`;
  const side = (sign: string, lines: string[]): string =>
    lines.map((line) => `${sign}${line}${line.endsWith('\n') ? '' : NO_NEWLINE}`).join('');
  return `@@ -${range(removed)} +${range(added)} @@\n${side('-', removed)}${side('+', added)}`;
}

const quoted = (path: string): string =>
  `"${path.replace(/["\\\p{Cc}]/gu, (odd) => [...Buffer.from(odd)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(''))}"`;
