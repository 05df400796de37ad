import { distance } from 'fastest-levenshtein';
import type { Parts } from '../engine.js';
import { colourOf, LOOK_BY_PHRASE, ROLE_BY_WORD, type Look, type Role } from './vocabulary.js';

type Meaning =
  | { is: 'nodes_named'; keys: string[] }
  | { is: 'colour'; colour: string }
  | { is: 'look'; look: Look }
  | { is: Role | 'joint' | 'unknown' };
export type Token = Meaning & { text: string };

const LONGEST_PHRASE = 8;
const SAME = new Map([
  ['database', 'db'],
  ['application', 'app'],
]);

/** Each phrase of the instruction, as the longest thing that it can mean in this diagram. */
export function tokensOf(instruction: string, { nodes }: Parts): Token[] {
  const words = wordsOf(instruction.replace(/([^\s,;]+) *(?:-+>|→) */g, 'arrow from $1 to '));
  const tokens: Token[] = [];
  for (let at = 0; at < words.length;) {
    // In "make the db a queue", the last word is a shape even where a node has that name.
    const hasTarget = tokens.slice(tokens.findLastIndex(({ is }) => is === 'joint') + 1).some(isNamed);
    const prefersLook = hasTarget && at >= words.length - 1;
    let length = Math.min(LONGEST_PHRASE, words.length - at);
    let meaning: Meaning | undefined;
    for (; !meaning; length--) {
      const phrase = words.slice(at, at + length).join(' ');
      const [named, known] = [nodesNamed(phrase, nodes), knownMeaning(phrase)];
      const isArticle = phrase === 'a' && knownMeaning(words[at + 1] ?? '')?.is === 'look' && hasTarget;
      meaning = prefersLook || isArticle ? (known ?? named) : (named ?? known);
      if (length === 1) meaning ??= nodesLike(phrase, nodes) ?? { is: 'unknown' };
      if (meaning) tokens.push({ ...meaning, text: phrase });
    }
    at += length + 1;
  }
  return tokens;
}

function isNamed({ is }: Token): boolean {
  return is === 'nodes_named';
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/#[0-9a-f]{3,6}\b|[\p{L}\p{M}\p{N}]+|[,;]/gu) ?? [];
}

function knownMeaning(phrase: string): Meaning | undefined {
  if ([',', ';', 'and'].includes(phrase)) return { is: 'joint' };
  const [colour, look, role] = [colourOf(phrase), LOOK_BY_PHRASE.get(phrase), ROLE_BY_WORD.get(phrase)];
  if (colour) return { is: 'colour', colour };
  return look ? { is: 'look', look } : role && { is: role };
}

function nodesNamed(phrase: string, nodes: Parts['nodes']): Meaning | undefined {
  return found(nodes.filter(({ key, label }) => [label, key].some((name) => wordsOf(name).join(' ') === phrase)));
}

/** By one word of a name, by what a node is, or with one slip. In the singular, it must fit only one node. */
function nodesLike(word: string, nodes: Parts['nodes']): Meaning | undefined {
  const singular = word.replace(/(?<=..)s$/, '');
  const wanted = SAME.get(singular) ?? singular;
  const termsOf = (label: string): string[] => wordsOf(label).map((each) => SAME.get(each) ?? each);
  const tests: ((node: Parts['nodes'][number]) => boolean)[] = [
    ({ label }) => termsOf(label).some((term) => term === wanted || term === word),
    ({ shape }) => wanted === 'db' && shape === 'cylinder',
    ({ label }) => word.length > 3 && distance(word, label.toLowerCase()) <= 1,
  ];
  const fitting = tests.map((test) => nodes.filter(test)).find(({ length }) => length > 0) ?? [];
  return fitting.length === 1 || singular !== word ? found(fitting) : undefined;
}

function found(nodes: Parts['nodes']): Meaning | undefined {
  return nodes.length > 0 ? { is: 'nodes_named', keys: nodes.map(({ key }) => key) } : undefined;
}
