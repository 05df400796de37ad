import { decodeText } from '../../src/platform/host/decode-text.js';
import { oneLine } from '../plain-text.js';
import { htmlText } from './html-text.js';

export type Format = 'text' | 'html' | 'pdf';

interface Pdf {
  numPages: number;
  destroy(): Promise<void>;
}

const MOST_PAGES = 500;

const READERS: Record<Format, (bytes: Buffer, charset?: string) => Promise<{ title?: string; text: string }>> = {
  text: (bytes, charset) => Promise.resolve({ text: decoded(bytes, charset) }),
  html: (bytes, charset) => htmlText(decoded(bytes, charset)),
  pdf: fromPdf,
};

/** What a person would read in it, with a blank line between paragraphs. */
export async function textOf(
  bytes: Buffer,
  format: Format,
  charset?: string,
): Promise<{ title?: string; text: string }> {
  const { title, text } = await READERS[format](bytes, charset);
  const clean = tidy(text);
  if (clean === '') throw new Error('It holds no text. A scan, or a page that scripts build, cannot be read.');
  return { ...(title?.trim() && { title: oneLine(title) }), text: clean };
}

function decoded(bytes: Buffer, charset?: string): string {
  const text = decodeText(bytes, charset);
  if (text === undefined) throw new Error(`It is not ${charset ?? 'UTF-8'} text. Save it as UTF-8.`);
  return text;
}

async function fromPdf(bytes: Buffer): Promise<{ text: string }> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  // The library's own type for it does not resolve under nodenext.
  const pdf = (await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 })) as Pdf;
  try {
    if (pdf.numPages > MOST_PAGES) throw new Error(`It has more than ${MOST_PAGES} pages.`);
    return { text: (await extractText(pdf)).text.join('\n\n') };
  } finally {
    await pdf.destroy();
  }
}

function tidy(text: string): string {
  return text
    .toWellFormed()
    .normalize()
    .replace(/\r\n?/g, '\n')
    .replace(/[\p{Bidi_Control}\u00ad\u200b\ufeff]/gu, '')
    .replace(/(?:(?!\n)[\s\p{Cc}])+/gu, ' ')
    .replace(/ ?\n ?/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
