import { isSecret, type SecretReference } from '../expressions/markers.js';
import { isObject, mapValues, walk, type Json } from '../json.js';

export const MASK = '[secret]';

/** Replaces each secret, as it is and as tools commonly encode it, wherever a text repeats it. */
export class Mask {
  private readonly forms: string[];

  constructor(secrets: Iterable<Json>) {
    const texts = [...secrets].flatMap((secret) =>
      [...walk(secret)].flatMap(([part, path]) => {
        const text = typeof part === 'string' || typeof part === 'number' ? String(part) : '';
        // Masking every short field of a sensitive object would garble the results that merely share one.
        return path.length === 0 || text.length >= 4 ? [text] : [];
      }),
    );
    const forms = new Set(texts.flatMap(formsOf));
    forms.delete('');
    this.forms = [...forms].sort((left, right) => right.length - left.length);
  }

  text(text: string): string {
    const found = this.forms.filter((form) => text.includes(form));
    // Split and joined once, so that one secret is never looked for inside the mask of another.
    const pieces = found.reduce((parts, form) => parts.flatMap((part) => part.split(form)), [text]);
    return pieces.join(MASK);
  }

  value(value: Json): Json {
    if (this.forms.length === 0 || isSecret(value)) return value;
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number') return this.forms.includes(String(value)) ? MASK : value;
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.value(item)]));
  }
}

function formsOf(text: string): string[] {
  const json = JSON.stringify(text).slice(1, -1);
  const url = encodeURIComponent(text.toWellFormed());
  return [text, json, JSON.stringify(json).slice(1, -1), url, url.replaceAll('%20', '+'), ...base64Forms(text)];
}

/** Inside a longer base64 text, such as Basic credentials, a secret can start at any of three offsets. */
function base64Forms(text: string): string[] {
  const bytes = Buffer.from(text);
  if (bytes.length < 6) return [];
  const inner = [0, 1, 2].map((skip) => bytes.subarray(skip, skip + Math.floor((bytes.length - skip) / 3) * 3));
  return [bytes, ...inner]
    .flatMap((part) => [part.toString('base64'), part.toString('base64url')])
    .filter((form) => form.length >= 8);
}

/** Replaces the fields that `paths` name (`a.b`; a list stands for each of its items) with references. */
export function sealFields(payload: Json, paths: readonly string[], seal: (value: Json) => SecretReference): Json {
  const sealAt = (value: Json, [key, ...rest]: string[]): Json => {
    if (value === null || isSecret(value)) return value;
    if (key === undefined) return seal(value);
    if (Array.isArray(value)) return value.map((item) => sealAt(item, [key, ...rest]));
    return isObject(value) ? mapValues(value, (item, name) => (name === key ? sealAt(item, rest) : item)) : value;
  };
  return paths.reduce((value, path) => sealAt(value, path.split('.')), payload);
}
