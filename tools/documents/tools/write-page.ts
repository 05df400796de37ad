import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { fileName, longText, shortText, webLink, Written } from '../fields.js';

const STYLE = `
  body { margin: 0; font: 1.125rem/1.6 system-ui, sans-serif; color: #1c2430; background: #f6f7f9; }
  main { max-width: 40rem; margin: 0 auto; padding: 18vh 1.5rem 4rem; overflow-wrap: anywhere; }
  h1 { margin: 0 0 1rem; font-size: clamp(2rem, 6vw, 3.25rem); line-height: 1.15; }
  a { display: inline-block; margin: 1rem 0; padding: 0.75rem 1.5rem; border-radius: 0.5rem;
      color: #fff; background: #1a4fd1; font-weight: 600; text-decoration: none; }
  a:hover, a:focus-visible { background: #123a9e; }
  small { color: #4a5566; }
`;

export const writePage = defineTool({
  name: 'write_page',
  title: 'Write a web page',
  description: 'Returns one HTML file with a headline, a text and a button. It has no script, and loads nothing.',
  effect: 'read',
  input: z.strictObject({
    file: fileName,
    title: shortText,
    text: longText,
    button: z.strictObject({ text: shortText, link: webLink }),
    note: longText.optional().describe('In small print, below the button.'),
    language: z
      .string()
      .regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$/)
      .default('en'),
  }),
  output: Written,
  async run({ file, title, text, button, note, language }, _: unknown, call) {
    const { escapeUTF8: escaped } = await import('entities');
    const paragraphs = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
    const lines = [
      '<!doctype html>',
      `<html lang="${language}">`,
      '<head>',
      '<meta charset="utf-8">',
      '<meta name="viewport" content="width=device-width, initial-scale=1">',
      `<title>${escaped(title)}</title>`,
      `<meta name="description" content="${escaped(paragraphs[0] ?? title)}">`,
      `<style>${STYLE}</style>`,
      '</head>',
      '<body>',
      '<main>',
      `<h1>${escaped(title)}</h1>`,
      ...paragraphs.map((paragraph) => `<p>${escaped(paragraph)}</p>`),
      `<a href="${escaped(button.link)}">${escaped(button.text)}</a>`,
      ...(note ? [`<p><small>${escaped(note)}</small></p>`] : []),
      '</main>',
      '</body>',
      '</html>',
    ];
    const name = `${file}.html`;
    call.attach({ name, mimeType: 'text/html', content: `${lines.join('\n')}\n` });
    return { files: [name] };
  },
});
