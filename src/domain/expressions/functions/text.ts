import { charge } from '../meter.js';

export function replace(text: string, from: string, to: string): string {
  if (from === '') throw new Error('replace() needs a text to look for');
  const parts = text.split(from);
  charge((parts.length * (to.length + 16)) / 16);
  return parts.join(to);
}

/** RFC 3986: safe as one part of a path or a query. */
export function urlEncode(text: string): string {
  return encodeURIComponent(text.toWellFormed()).replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}
