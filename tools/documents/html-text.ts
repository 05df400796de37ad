import { setImmediate as yieldToOthers } from 'node:timers/promises';

const MOST_DEPTH = 1000;
const CHUNK = 65_536;
const NOT_CONTENT = new Set('title script style noscript template svg nav footer'.split(' '));
const BLOCKS = new Set(
  'address article aside blockquote dd div dl dt figcaption h1 h2 h3 h4 h5 h6 header hr li main p pre section tr'.split(
    ' ',
  ),
);
const GAPS = new Set(['br', 'td', 'th']);

/** A page's title and text. It builds no tree and works in pieces, so that no page can hold up the process. */
export async function htmlText(html: string): Promise<{ title: string; text: string }> {
  const { Parser } = await import('htmlparser2');
  const page = { title: '', text: '' };
  const open: { name: string; isShown: boolean }[] = [];
  const separate = (name: string): void => {
    page.text += BLOCKS.has(name) ? '\n\n' : GAPS.has(name) ? ' ' : '';
  };
  const parser = new Parser({
    onopentag(name, attributes) {
      const isShown = open.at(-1)?.isShown !== false && !NOT_CONTENT.has(name) && !('hidden' in attributes);
      if (open.push({ name, isShown }) > MOST_DEPTH) throw new Error(`Its tags nest deeper than ${MOST_DEPTH} levels.`);
      separate(name);
    },
    onclosetag(name) {
      open.pop();
      separate(name);
    },
    ontext(text) {
      const { name, isShown = true } = open.at(-1) ?? {};
      if (isShown) page.text += text.replace(/\s+/g, ' ');
      else if (name === 'title' && open.at(-2)?.isShown !== false) page.title += text;
    },
  });
  for (let at = 0; at < html.length; at += CHUNK) {
    parser.write(html.slice(at, at + CHUNK));
    await yieldToOthers();
  }
  parser.end();
  return page;
}
