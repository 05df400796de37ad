import { markdownParagraphs } from '../markdown-text.js';
import { isSubstantial, type Sources } from './quotations.js';

/** A single quote counts only outside a word, so that an apostrophe opens nothing. */
const QUOTED =
  /["“”„«»「『][^"“”„«»「」『』]*["“”«»」』]|(?<![\p{L}\p{N}])['‘‚‹](?=\S)[^]{1,2000}?(?<=\S)['’‘›](?![\p{L}\p{N}])|["“”„«»「」『』]/gu;

/** As [2], [1, 3] or [1-3]. */
const CITATION = /\[\d[\d,;–\s-]{0,100}\]/g;

/** What a model wrote, made fit for the report. The only quotation marks left in it are around checked quotations. */
export class Prose {
  checked = 0;
  removed = 0;

  constructor(
    private readonly sources: Sources,
    private readonly evidenceIds: ReadonlySet<string>,
  ) {}

  asMarkdown(text: string): string {
    const cited = text.replace(CITATION, (mark) => mark.replace(/\d+/g, (id) => (this.evidenceIds.has(id) ? id : '?')));
    return markdownParagraphs(this.withQuotationsChecked(cited));
  }

  private withQuotationsChecked(text: string): string {
    return text.replace(QUOTED, (quoted) => {
      const inner = quoted.slice(1, -1);
      if (!isSubstantial(inner)) return this.withQuotationsChecked(inner);
      const found = this.sources.find(inner);
      this[found ? 'checked' : 'removed']++;
      return found ? `“${found.text}” (${found.source})` : '[quotation removed: it is in no source]';
    });
  }
}
