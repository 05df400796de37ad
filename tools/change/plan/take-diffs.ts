const FENCE = /^(\s*(?:(?:[-*+]|\d+[.)])\s+)?)(`{3,}|~{3,})\s*([^`\s]*)[^`]*$/;
const HEADER =
  /^(diff --git |index \w+\.\.|(old|new|new file|deleted file) mode |(dis)?similarity index |(rename|copy) (from|to) |Binary files )/;

/** Stands for a diff in the text that is left. Its characters are private, and are taken out of a plan first. */
export const DIFF_MARK = /\uE000(\d+)\uE001/g;

export function startsFile(lines: string[], at: number): boolean {
  const [line = '', next = '', third = ''] = lines.slice(at, at + 3);
  return (
    line.startsWith('diff --git ') || (line.startsWith('--- ') && next.startsWith('+++ ') && third.startsWith('@@'))
  );
}

/**
 * Takes the diffs out before the rest is read as Markdown, which would change their tabs, take their lines for lists,
 * and end a fence at one that a diff only shows as context.
 */
export function takeDiffs(markdown: string): { text: string; diffs: string[][] } {
  const lines = markdown.replace(/^\uFEFF|[\uE000\uE001]/g, '').split(/\r?\n/);
  const kept: string[] = [];
  const diffs: string[][] = [];
  const mark = (lead: string, body: string[]): unknown => kept.push(`${lead}\uE000${diffs.push(body) - 1}\uE001`, '');

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const [, lead = '', fence, language = ''] = FENCE.exec(line.slice(0, 500)) ?? [];
    if (fence) {
      const closing = new RegExp(`^\\s{0,${lead.length}}${fence}${fence[0]}*\\s*$`);
      const indent = new RegExp(`^\\s{0,${lead.length}}`);
      const start = at;
      do at++;
      while (at < lines.length && !closing.test(lines[at] ?? ''));
      const body = lines.slice(start + 1, at).map((each) => each.replace(indent, ''));
      if (/^(u?diff|patch)$/i.test(language) || startsFile(body, body.findIndex(Boolean))) mark(lead, body);
      else for (const each of lines.slice(start, at + 1)) kept.push(each);
    } else if (startsFile(lines, at)) {
      const end = endOfBareDiff(lines, at);
      kept.push('');
      mark('', lines.slice(at, end));
      at = end - 1;
    } else kept.push(line);
  }
  return { text: kept.join('\n'), diffs };
}

/** With no fence, an empty line is context only while the hunk's own counts ask for more. */
function endOfBareDiff(lines: string[], start: number): number {
  let owed = 0;
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (line.startsWith('@@')) owed = Number(/^@@ -\d+,(\d+)/.exec(line)?.[1] ?? 0);
    else if (line === '' ? owed <= 0 : !/^[-+ \\]/.test(line) && !HEADER.test(line)) return at;
    else if (!/^[+\\]/.test(line)) owed--;
  }
  return lines.length;
}
