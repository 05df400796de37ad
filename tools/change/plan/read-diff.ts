import { startsFile } from './take-diffs.js';

export interface Hunk {
  /** The first old line, as its header claims. Its counts are not trusted at all. */
  start?: number;
  /** Each begins with " ", "-", "+" or "\". */
  lines: string[];
}

export interface FileDiff {
  /** Null for a file that is made, or deleted. */
  from: string | null;
  to: string | null;
  /** git's own lines about modes and renames. */
  headers: string[];
  hunks: Hunk[];
}

const KEPT_HEADER = /^((old|new|new file|deleted file) mode|(rename|copy) (from|to)) /;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Throws what is wrong with it. */
export function readDiff(lines: string[]): FileDiff[] {
  const sections: string[][] = [];
  for (const [at, line] of lines.entries()) {
    const section = sections.at(-1);
    const followsGitHeader = line.startsWith('--- ') && section?.every((each) => !each.startsWith('@@'));
    if (startsFile(lines, at) && !followsGitHeader) sections.push([line]);
    else section?.push(line);
  }
  if (sections.length === 0)
    throw new Error('it names no file: begin it with the lines "--- a/PATH", "+++ b/PATH" and "@@"');
  return sections.map(readFile);
}

function readFile(lines: string[]): FileDiff {
  const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
  const head = firstHunk < 0 ? lines : lines.slice(0, firstHunk);
  if (head.some((line) => /^(GIT binary patch|Binary files )/.test(line))) throw new Error('it changes a binary file');
  const after = (prefix: RegExp): string | undefined => head.find((line) => prefix.test(line))?.replace(prefix, '');
  const named = (prefix: RegExp, side: string): string | null | undefined => {
    const name = after(prefix)?.replace(/\t.*/, '').trim();
    if (name === undefined) return undefined;
    return /^([ab])?\/dev\/null$/.test(name) ? null : unquoted(name).replace(new RegExp(`^(${side}|\\.)/`), '');
  };
  // With no hunk, only git's first line names the file: twice, so each half is one name.
  const pair = after(/^diff --git /) ?? '';
  const plain = unquoted(pair.slice(0, Math.floor(pair.length / 2))).replace(/^a\//, '');
  const moved = (end: string): string | undefined => {
    const name = after(new RegExp(`^(rename|copy) ${end} `));
    return name && unquoted(name);
  };
  const [old, fresh] = [named(/^--- /, 'a'), named(/^\+\+\+ /, 'b')];
  const from = moved('from') ?? (old !== undefined ? old : after(/^new file mode/) ? null : plain);
  const to = moved('to') ?? (fresh !== undefined ? fresh : after(/^deleted file mode/) ? null : plain);
  if (!from && !to) throw new Error('it names no file');
  for (const path of [from, to]) {
    if (path?.split('/').some((part) => /^(|\.\.?|\.git)$/i.test(part)))
      throw new Error(`${JSON.stringify(path)} is not a path from the top of the repository`);
  }
  const headers = head.filter((line) => KEPT_HEADER.test(line));
  return { from, to, headers, hunks: firstHunk < 0 ? [] : readHunks(lines.slice(firstHunk)) };
}

function readHunks(lines: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of lines) {
    const start = /^@@+ *-(\d+)/.exec(line)?.[1];
    if (line.startsWith('@@')) hunks.push({ start: start === undefined ? undefined : Number(start), lines: [] });
    else hunks.at(-1)?.lines.push(line);
  }
  return hunks.map(({ start, lines: body }) => ({
    start,
    // Editors and models drop the space that marks context.
    lines: body.slice(0, body.findLastIndex(Boolean) + 1).map((line) => (/^[-+ \\]/.test(line) ? line : ` ${line}`)),
  }));
}

/** git writes an odd name as a C string, with its bytes in octal. */
function unquoted(name: string): string {
  if (!/^".*"$/.test(name)) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}
