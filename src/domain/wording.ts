import { closest, distance } from 'fastest-levenshtein';

/** The end of a message about an unknown name: the nearest known one, else the first few. */
export function suggestion(name: string, known: Iterable<string>): string {
  const names = [...known];
  if (names.length === 0) return '';
  const typed = name.slice(0, 100).toLowerCase();
  const nearest = closest(typed, names);
  if (distance(typed, nearest) <= Math.max(2, typed.length / 3)) return `; did you mean "${nearest}"?`;
  return `; use one of: ${listed(names)}`;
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

/** One line that shows control and direction characters, so that text cannot forge or hide a line. */
export function visible(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
