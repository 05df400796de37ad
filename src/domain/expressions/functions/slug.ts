import anyAscii from 'any-ascii';
import { digestOfText } from '../../digest.js';

/** `[a-z0-9-]`, never empty, for any script. */
export function slug(text: string): string {
  const letters = anyAscii(text.normalize('NFC'))
    .toLowerCase()
    .replace(/['`]/g, '')
    .split(/[^a-z0-9]+/)
    .filter(Boolean)
    .join('-');
  return letters || digestOfText(text).slice(-8);
}
