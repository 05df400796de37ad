// What the prompt's very words say for a capsule. Only the ids of built-in ones have such weights.
import { isEnglish } from '../language/english.js';
import { wordSigns, type Signs } from '../weigh/surroundings.js';
import { sumOf } from '../weigh/weights.js';
import type { Reading } from './reading.js';

export function scopeOfCapsule(id: string): string {
  return `#${id}`;
}

export function wordingSigns({ words }: Reading): Signs {
  return wordSigns(words.slice(0, 100).map(({ text, exact }) => (isEnglish(text) ? exact : '*')));
}

export function logOddsOfWording(signs: Signs, capsuleId: string): number {
  return sumOf([scopeOfCapsule(capsuleId)], signs);
}
