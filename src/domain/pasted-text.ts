import stripJsonComments from 'strip-json-comments';

/** They look like a plain space, or like nothing. */
const UNSEEN = String.raw`[\u00a0\u2000-\u200b\u202f\u2060\u3000\ufeff]`;

type Finding = { offset: number; message: string };

/** Editors keep MCP servers in JSON with comments, which YAML would take for values. Each character keeps its place. */
export function withoutJsonComments(text: string): string {
  if (!/^\s*[{/]/.test(text)) return text;
  const stripped = stripJsonComments(text);
  return /^\s*\{\s*["}]/.test(stripped) ? stripped : text;
}

function unseenAt(text: string, offset: number): Finding {
  const code = text.charCodeAt(offset);
  const name = code === 0xa0 ? 'a no-break space' : `the unseen character U+${code.toString(16).toUpperCase()}`;
  return { offset, message: `${name} is no space to YAML; use plain spaces` };
}

/** What copying from a web page or a chat leaves in a text that cannot be parsed. The parser's message points elsewhere. */
export function causeOfBreak(text: string): Finding | undefined {
  const found = new RegExp(`^(?:\`\`\`|//| *\\t|[ \\w-]*:?${UNSEEN})`, 'm').exec(text);
  if (!found) return undefined;
  const { index, 0: match } = found;
  if (match === '```') return { offset: index, message: 'this line is a Markdown code fence; remove it' };
  if (match === '//') return { offset: index, message: 'in YAML, a comment starts with #' };
  const offset = index + match.length - 1;
  return match.endsWith('\t')
    ? { offset, message: 'a tab cannot indent YAML; use plain spaces' }
    : unseenAt(text, offset);
}

const UNSEEN_AT_EDGE = new RegExp(`^(?:[\\w-]+:|-)?${UNSEEN}|${UNSEEN}$`);

/** What YAML would keep in an unquoted key or value, and nobody means to be there. */
export function strayIn(plain: string): Finding | undefined {
  if (/^[“‘„].*[”’“]$/.test(plain))
    return { offset: 0, message: 'curly quotes are no quotes to YAML; use straight ones' };
  const found = UNSEEN_AT_EDGE.exec(plain);
  return found ? unseenAt(plain, found.index + found[0].length - 1) : undefined;
}
