import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { markdownLink, markdownParagraphs, markdownText } from '../../markdown-text.js';
import { fileName, longText, shortText, webLink, Written } from '../fields.js';

const Item = z.strictObject({ text: longText, link: webLink.optional() });
const Section = z.strictObject({
  heading: shortText,
  text: longText.default(''),
  items: z.array(Item).max(500).default([]),
  checklist: z.boolean().default(false).describe('Gives each item a box to tick.'),
});

export const writeMarkdown = defineTool({
  name: 'write_markdown',
  title: 'Write a Markdown document',
  description: 'Returns a Markdown document of headings, paragraphs and lists. Each text is shown as it is written.',
  effect: 'read',
  input: z.strictObject({ file: fileName, title: shortText, sections: z.array(Section).max(100) }),
  output: Written,
  run({ file, title, sections }, _: unknown, call) {
    const name = `${file}.md`;
    const blocks = [`# ${markdownText(title)}`, ...sections.flatMap(blocksOf)];
    call.attach({ name, mimeType: 'text/markdown', content: `${blocks.join('\n\n')}\n` });
    return Promise.resolve({ files: [name] });
  },
});

/** A section with nothing in it is left out. */
function blocksOf({ heading, text, items, checklist }: z.output<typeof Section>): string[] {
  const lines = items.map(
    ({ text, link }) => `- ${checklist ? '[ ] ' : ''}${markdownText(text)}${link ? `: ${markdownLink(link)}` : ''}`,
  );
  const body = [markdownParagraphs(text), lines.join('\n')].filter(Boolean);
  return body.length > 0 ? [`## ${markdownText(heading)}`, ...body] : [];
}
