/** Text for a place that shows Markdown, such as the Temporal UI: it can make no link, image or tag. */
export function asMarkdownText(text: string): string {
  return text.replace(/[\\`*_[\]<>#|~&!]/g, '\\$&');
}
