// Whether a name, a title or a list goes on beyond what was taken for it.
import { isMeaningful } from '../language/terms.js';
import { FILLERS } from '../language/vocabulary.js';
import { JOINED_ON } from './phrase-endings.js';
import type { Mention, PromptText } from './prompt-text.js';

/** "Smith" is only the start of "Smith and Sons", "Ana M" of "Ana M. Li", and "v" of "v=spf1". */
export function isPartOfName(prompt: PromptText, [name]: readonly Mention[]): boolean {
  if (!name || prompt.isQuoted(name)) return false;
  const [, next] = /^ and (\p{Lu}\p{L}+)/u.exec(prompt.after(name)) ?? [];
  return isCutShort(prompt, name) || (next !== undefined && /^\p{Lu}/u.test(name.value) && !prompt.isKnown(next));
}

/** "Spring sale", "Ready, Set, Grow", "Made in Wales" and "Atlas: The Return" go on where their capitals stop. */
export function isPartOfTitle(prompt: PromptText, title: Mention): boolean {
  if (prompt.isQuoted(title)) return false;
  const [link = '', next] = /^[,:] (\p{Lu}\p{Ll}*)(?![\p{L}\p{N}-])/u.exec(prompt.after(title)) ?? [];
  const isSubtitle =
    next !== undefined &&
    next !== 'I' &&
    !(isMeaningful(next.toLowerCase()) && prompt.isOwn(next)) &&
    prompt.isFree({ start: title.end, end: title.end + link.length });
  const [, place] = /^ in (?:an? )?(\p{Lu}\p{Ll}+)\b/u.exec(prompt.after(title)) ?? [];
  return (
    isSubtitle ||
    (place !== undefined && !prompt.isKnown(place)) ||
    isCutShort(prompt, title) ||
    prompt.modifiesAnother(title)
  );
}

function isCutShort(prompt: PromptText, name: Mention): boolean {
  const after = prompt.after(name);
  return JOINED_ON.test(after) || (/(?:^| )(?:\p{Lu}|Co|Inc|Ltd|[JS]r)$/u.test(name.value) && after.startsWith('.'));
}

/** Its last item goes on, as in "Book an appointment" and "Life at Acme, Jobs", or one follows that is no plain name. */
export function isPartOfList(prompt: PromptText, items: readonly Mention[]): boolean {
  const last = items.at(-1);
  if (!last) return false;
  const after = prompt.after(last);
  if (/^ (?:an?|the|us|our) /.test(after)) return true;
  const isClosed = /and|&|\+/.test(prompt.text.slice(items.at(-2)?.end ?? last.start, last.start));
  const isCapitalised = /^\p{Lu}/u.test(last.value) && !prompt.isQuoted(last);
  if (isCapitalised && prompt.modifiesAnother(last)) return true;
  if (isCapitalised && !isClosed && /^, (?:Our|My|The|Your|Who|What|How|Why) /.test(after)) return true;
  const [, next] = /^(?: and (?:the|our) |, (?=\p{L}+(?:,| and) ))(\p{L}+)/u.exec(after) ?? [];
  return (
    !isClosed &&
    (next
      ? !FILLERS.has(next) && !/^(?:please|thanks)$/.test(next) && !(isMeaningful(next) && prompt.isKnown(next))
      : /^ (?:at|in|for|to) \p{Lu}\p{L}+(?:,| and) \p{Lu}/u.test(after))
  );
}
