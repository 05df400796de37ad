import { oneLine } from './plain-text.js';

/** Anyone's text as one line of Markdown that shows just that text: it can make no link, image, tag or heading. */
export function markdownText(text: string): string {
  return oneLine(text, Infinity).replace(/[\\`*_[\]<>#|~&!$@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/gi, '\\$&');
}

/** The same for a longer text. Each of its lines becomes a paragraph. */
export function markdownParagraphs(text: string): string {
  return text
    .split(/[\r\n]+/)
    .map(markdownText)
    .filter(Boolean)
    .join('\n\n');
}

/** A link that shows where it leads. */
export function markdownLink(url: string): string {
  return `<${new URL(url).href.replace(/[<>|\s]/g, encodeURIComponent)}>`;
}
