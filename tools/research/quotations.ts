import type { Document } from '../documents/fields.js';
import type { Passage } from './shapes.js';

const LONGEST = 2000;
/** Text on both sides of a cut that would make it the middle of a word or of a number. */
const CUT =
  /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]['-]?\0['-]?[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]|\d(?:[.,]\0|\0[.,])\d|[-−]\0\d/u;

const spaced = (text: string): string => text.replace(/\s+/g, ' ').trim();
/** One character for one, so that a place in the folded text is the same place in the source. */
const folded = (text: string): string =>
  text
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐‑–—]/g, '-');

/** Anything shorter is found in most texts, and supports nothing. */
export function isSubstantial(quotation: string): boolean {
  const text = spaced(quotation);
  return text.split(' ').length >= 3 || (text.length >= 6 && /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]/u.test(text));
}

/** The documents' text, for checking quotations against. */
export class Sources {
  private readonly texts: { source: string; text: string; plain: string }[];

  constructor(documents: readonly Document[]) {
    this.texts = documents.map(({ source, text }) => ({ source, text: spaced(text), plain: folded(spaced(text)) }));
  }

  /**
   * The quotation in its source's own characters, if a source holds it word for word. Only spacing, the shape of quotes
   * and dashes, a final stop and the case of the first letter may differ. `within` names the sources, likeliest first.
   */
  find(quotation: string, within?: readonly string[]): Passage | undefined {
    const whole = folded(spaced(quotation.normalize())).replace(/^"([^"]*)"$/, '$1');
    if (whole.length > LONGEST) return undefined;
    const forms = [whole, whole.replace(/[.,]$/, '')].flatMap((form) => [
      form,
      form.replace(/^\p{L}/u, (first) => (first === first.toLowerCase() ? first.toUpperCase() : first.toLowerCase())),
    ]);
    const texts = within?.flatMap((name) => this.texts.filter(({ source }) => source === name)) ?? this.texts;
    for (const { source, text, plain } of texts) {
      for (const form of forms.filter(Boolean)) {
        const at = placeOf(form, plain);
        if (at >= 0) return { source, text: text.slice(at, at + form.length) };
      }
    }
    return undefined;
  }
}

/** "able to pay" is not in "unable to pay", nor "costs 5" in "costs 5,000". */
function placeOf(part: string, text: string): number {
  const cuts = (at: number): boolean => CUT.test(`${text.slice(Math.max(0, at - 2), at)}\0${text.slice(at, at + 2)}`);
  let at = text.indexOf(part);
  for (let tries = 0; at >= 0 && tries < 100; tries++, at = text.indexOf(part, at + 1)) {
    if (!cuts(at) && !cuts(at + part.length)) return at;
  }
  return -1;
}
