import type { Parts } from '../engine.js';
import { namesOf } from '../wording.js';
import { tokensOf, type Token } from './tokens.js';
import type { Role } from './vocabulary.js';

/** By their keys in D2. */
export interface Targets {
  nodes: string[];
  arrows: string[];
  background?: boolean;
}

/** One clause: these parts are to look like this. */
export interface Wish {
  targets: Targets;
  looks: Extract<Token, { is: 'colour' | 'look' }>[];
  /** What of a node a colour is for, where that is not its fill. */
  aspect?: 'border' | 'text';
}

const MOVES = {
  undo: /^(?:undo|revert|go back|roll ?back|(?:change|put|take|roll) (?:it|that) back)\b/,
  redo: /^redo\b/,
  reset: /^(?:reset|(?:remove|clear) (?:all |the )*(?:styl\w+|colou?rs))\b/,
} as const;
const AROUND_A_MOVE =
  /\b(?:please|pls|thanks|oops|no|nope|ok|okay|actually|can|could|you|now|that|this|it|the|my|last|previous|one|change|step|edit|again|all|styl\w+|colou?rs?|diagram)\b/g;

/** "Add a queue node" is made of words that styling knows, and must not turn every node into a queue. */
const RESHAPING =
  /\b(?:add|insert) (?:an?|another) (?:\S+ )?(?:node|box|arrow|edge|queue|database|cloud|person)\b(?! (?:shape|border|colou?r))/i;

const ONLY_LOOKS =
  'Styling changes colours, lines, shapes and direction. To add, remove or rename a node or an arrow, draw the diagram again.';
const EXAMPLES = 'Try "make the db red", "dashed arrows", "left to right" or "undo that".';

/** Only where that is all that it says: "undo the red" and "undo twice" are not taken for an undo. */
export function moveIn(instruction: string): keyof typeof MOVES | undefined {
  const words = (instruction.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
  const text = words.replace(/^(?:(?:please|oops|no|nope|ok|okay|actually|now|can you|could you) )+/, '');
  return (Object.keys(MOVES) as (keyof typeof MOVES)[]).find(
    (move) => MOVES[move].test(text) && text.replace(MOVES[move], '').replace(AROUND_A_MOVE, '').trim() === '',
  );
}

/** Throws unless every word is understood: half of an instruction may be its opposite. */
export function readInstruction(instruction: string, parts: Parts, focus: Targets | null): Wish[] {
  const tokens = tokensOf(instruction, parts);
  const unknown = tokens.filter(({ is }) => is === 'unknown').map(({ text }) => text);
  const nodes = `The nodes are: ${namesOf(parts.nodes)}.`;
  if (RESHAPING.test(instruction)) throw new Error(`${ONLY_LOOKS} ${EXAMPLES}`);
  if (unknown.length > 0) {
    const words = unknown.join(' ').slice(0, 100).toWellFormed();
    throw new Error(`"${words}" is neither one node of the diagram nor a style. ${nodes} ${ONLY_LOOKS} ${EXAMPLES}`);
  }

  const wishes: Wish[] = [];
  for (const clause of clausesOf(tokens)) {
    const looks = clause.filter(isLook);
    const has = (role: Role): boolean => clause.some(({ is }) => is === role);
    const aspect = (['border', 'text'] as const).find(has);
    const targets =
      targetsIn(clause, parts) ??
      wishes.at(-1)?.targets ??
      (has('again') ? focus : null) ??
      usualTargets(looks, parts, aspect);
    wishes.push({ targets, looks, aspect });
  }
  if (wishes.length === 0) throw new Error(`That does not say how it should look. ${nodes} ${EXAMPLES}`);
  return wishes;
}

function isLook(token: Token): token is Wish['looks'][number] {
  return token.is === 'colour' || token.is === 'look';
}

/** "Web and api blue, db red" is two: a joint ends a clause only once that has a look, and if another look follows. */
function clausesOf(tokens: readonly Token[]): Token[][] {
  const clauses: Token[][] = [];
  let clause: Token[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.is === 'joint' && clause.some(isLook) && tokens.slice(at).some(isLook)) {
      clauses.push(clause);
      clause = [];
    } else clause.push(token);
  }
  return clause.some(isLook) ? [...clauses, clause] : clauses;
}

function targetsIn(clause: readonly Token[], parts: Parts): Targets | undefined {
  const has = (role: Role): boolean => clause.some(({ is }) => is === role);
  const named = clause.flatMap((token) => (token.is === 'nodes_named' ? token.keys : []));
  const all = has('nodes') && named.length === 0 ? keysOf(parts.nodes) : [];
  if (has('arrows')) return { nodes: all, arrows: arrowsIn(clause, parts) };
  if (named.length > 0 || all.length > 0) return { nodes: [...named, ...all], arrows: [] };
  return has('background') ? { nodes: [], arrows: [], background: true } : undefined;
}

/** "From web", "to db", "between web and api", or "the api's arrows". */
function arrowsIn(clause: readonly Token[], { nodes, arrows }: Parts): string[] {
  const ends = { from: [] as string[], to: [] as string[], between: [] as string[], either: [] as string[] };
  let side: keyof typeof ends = 'either';
  for (const token of clause) {
    if (token.is === 'from' || token.is === 'to' || token.is === 'between') side = token.is;
    if (token.is === 'nodes_named') ends[side].push(...token.keys);
  }
  // In "the web to api arrow", the first name is where it starts.
  if (ends.to.length > 0) ends.from.push(...ends.either.splice(0));
  const allows = (side: keyof typeof ends, ...keys: string[]): boolean =>
    ends[side].length === 0 || keys.some((key) => ends[side].includes(key));
  const chosen = arrows.filter(
    ({ from, to }) =>
      allows('from', from) &&
      allows('to', to) &&
      allows('between', from) &&
      allows('between', to) &&
      allows('either', from, to),
  );
  if (chosen.length > 0) return keysOf(chosen);
  const labelOf = (key: string): string => namesOf(nodes.filter((node) => node.key === key));
  const known = arrows.slice(0, 20).map(({ from, to }) => `${labelOf(from)} -> ${labelOf(to)}`);
  throw new Error(`The diagram has no such arrow. It has: ${known.join(', ') || 'none'}.`);
}

/** With nothing named, "dashed" is meant for the arrows, and "red" for the nodes. */
function usualTargets(looks: Wish['looks'], parts: Parts, aspect: Wish['aspect']): Targets {
  const suitsArrows = !aspect && looks.every((token) => token.is === 'look' && token.look.arrow);
  return suitsArrows ? { nodes: [], arrows: keysOf(parts.arrows) } : { nodes: keysOf(parts.nodes), arrows: [] };
}

function keysOf(parts: readonly { key: string }[]): string[] {
  return parts.map(({ key }) => key);
}
