import { closest, distance } from 'fastest-levenshtein';

/** The end of a message about an unknown name: the nearest known one, else the first few. */
export function suggestion(name: string, known: Iterable<string>): string {
  const names = [...known];
  if (names.length === 0) return '';
  return didYouMean(name, names) || `; use one of: ${listed(names)}`;
}

/** Like `suggestion`, for a name that may be rightly new: nothing unless a known one is near. */
export function didYouMean(name: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  const typed = name.slice(0, 100).toLowerCase();
  const nearest = closest(typed, known);
  return distance(typed, nearest) <= Math.max(2, typed.length / 3) ? `; did you mean "${nearest}"?` : '';
}

export function listed(names: readonly string[], most = 20): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function clipped(text: string, length: number): string {
  return (text.length > length ? `${text.slice(0, length - 1)}…` : text).toWellFormed();
}

/** `site_title` as `Site title`. */
export function labelOf(id: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll('_', ' ');
}

/** One line that shows control, direction and unseen characters, so that text can forge or hide nothing. */
export function visible(text: string): string {
  // The joiners and the two selectors are part of how emoji, Persian and Indic scripts are written.
  return text.replace(
    /(?!\u200c|\u200d|\ufe0e|\ufe0f)[\p{Cc}\u2028\u2029\p{Default_Ignorable_Code_Point}]/gu,
    (character) => character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}
