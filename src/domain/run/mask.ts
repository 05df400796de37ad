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
    this.forms = [...forms];
  }

  text(text: string): string {
    // All are found before any is replaced, so that of two that overlap no part is left.
    const spans = this.forms.flatMap((form) => spansOf(form, text)).sort(([left], [right]) => left - right);
    let [masked, end] = ['', 0];
    for (const [from, to] of spans) {
      if (from >= end) masked += text.slice(end, from) + MASK;
      end = Math.max(end, to);
    }
    return masked + text.slice(end);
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

function spansOf(form: string, text: string): [from: number, to: number][] {
  const spans: [number, number][] = [];
  for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + form.length)) {
    spans.push([at, at + form.length]);
  }
  return spans;
}

function formsOf(text: string): string[] {
  return [text, ...jsonForms(text), ...urlForms(text.toWellFormed()), ...htmlForms(text), ...base64Forms(text)];
}

/** As JavaScript, Python and PHP write it, and as JSON inside JSON. */
function jsonForms(text: string): string[] {
  const json = JSON.stringify(text).slice(1, -1);
  const ascii = json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return [json, ascii, ascii.replaceAll('/', '\\/')].flatMap((form) => [form, JSON.stringify(form).slice(1, -1)]);
}

function urlForms(text: string): string[] {
  const component = encodeURIComponent(text);
  return [
    component,
    component.replaceAll('%20', '+'),
    encodeURI(text),
    String(new URLSearchParams({ '': text })).slice(1),
  ];
}

function htmlForms(text: string): string[] {
  const content = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const attribute = content.replaceAll('"', '&quot;');
  return [content, attribute, ...['&#39;', '&#039;', '&#x27;'].map((entity) => attribute.replaceAll("'", entity))];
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
