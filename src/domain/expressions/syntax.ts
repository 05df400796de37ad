import type { ASTNode } from '@marcbachmann/cel-js';
import type { Path } from '../json.js';

/** A name with the fields read from it: `steps.open.id` is `['steps', 'open', 'id']`. */
export type Reference = readonly [root: string, ...fields: Path];

/** `files('./a')` is read as the reference `_files['./a']`, which `bind` fills with the rendered folder. */
export const FILES = '_files';

const LOOPS = new Set(['all', 'exists', 'exists_one', 'map', 'filter']);
const CEL_NAMES = new Set('cel optional int uint double bool string bytes list map type null_type'.split(' '));

/** The reference that the node is, if it is nothing else. */
export function referenceOf(node: ASTNode): Reference | undefined {
  if (node.op === 'id') return [node.args];
  if (node.op === 'call' && node.args[0] === 'files') return [FILES, folderOf(node.args[1])];
  if (node.op !== '.' && node.op !== '.?' && node.op !== '[]' && node.op !== '[?]') return undefined;
  const [holder, selector] = node.args;
  const key = typeof selector === 'string' ? selector : selector.op === 'value' ? selector.args : undefined;
  const parent = referenceOf(holder);
  if (!parent || (typeof key !== 'string' && typeof key !== 'bigint')) return undefined;
  return [...parent, typeof key === 'bigint' ? Number(key) : key];
}

function folderOf([folder, ...others]: ASTNode[]): string {
  if (folder?.op === 'value' && typeof folder.args === 'string' && others.length === 0) return folder.args;
  throw new Error("files() takes the name of one folder, written out, as in files('./skeleton')");
}

function childrenOf(node: ASTNode): ASTNode[] {
  if (node.op === 'value') return [];
  return [node.args].flat(3).filter((part) => typeof part === 'object');
}

/** Everything that the expression reads from its scope; a loop's own variable is not among it. */
export function referencesIn(node: ASTNode, bound: ReadonlySet<string> = CEL_NAMES): Reference[] {
  const reference = referenceOf(node);
  if (reference) return bound.has(reference[0]) ? [] : [reference];
  if (node.op === 'rcall') {
    const [name, receiver, [variable, ...rest]] = node.args;
    if (variable?.op === 'id' && (LOOPS.has(name) || name === 'bind')) {
      const inner = new Set([...bound, variable.args]);
      const outside = name === 'bind' ? rest.splice(0, 1) : [receiver];
      return [
        ...outside.flatMap((child) => referencesIn(child, bound)),
        ...rest.flatMap((child) => referencesIn(child, inner)),
      ];
    }
  }
  return childrenOf(node).flatMap((child) => referencesIn(child, bound));
}

export function functionsIn(node: ASTNode): string[] {
  const own = node.op === 'call' || node.op === 'rcall' ? [node.args[0]] : [];
  return [...own, ...childrenOf(node).flatMap(functionsIn)];
}

function nodesIn(node: ASTNode): number {
  return childrenOf(node).reduce((count, child) => count + nodesIn(child), 1);
}

/**
 * The expression again, with a charge before each operation whose cost grows with its input. The CEL library has no
 * bound of its own, and its `matches` backtracks.
 */
export function instrument(node: ASTNode): string {
  const whole = (operand: ASTNode): string => `_whole(${instrument(operand)})`;
  const list = (nodes: ASTNode[], write = instrument): string => nodes.map((item) => write(item)).join(', ');
  const truth = (operand: ASTNode): string => `_truth(${instrument(operand)})`;
  switch (node.op) {
    case 'value':
      return typeof node.args === 'string' ? JSON.stringify(node.args) : `(${node.input.slice(node.start, node.end)})`;
    case 'id':
      return node.args;
    case '.':
    case '.?':
      return `${instrument(node.args[0])}${node.op}${node.args[1]}`;
    case '[]':
    case '[?]':
      return `${instrument(node.args[0])}${node.op.slice(0, -1)}${instrument(node.args[1])}]`;
    case 'list':
      return `[${list(node.args)}]`;
    case 'map':
      return `{${node.args.map(([key, value]) => `${whole(key)}: ${instrument(value)}`).join(', ')}}`;
    case '!_':
      return `(!${truth(node.args)})`;
    case '-_':
      return `(-${instrument(node.args)})`;
    case '?:':
      return `(${truth(node.args[0])} ? dyn(${instrument(node.args[1])}) : dyn(${instrument(node.args[2])}))`;
    case '||':
    case '&&':
      return `(${truth(node.args[0])} ${node.op} ${truth(node.args[1])})`;
    case 'call': {
      const [name, args] = node.args;
      if (name === 'files') return `${FILES}[${JSON.stringify(folderOf(args))}]`;
      if (name === 'size' && args[0]) return sized(args[0]);
      if (name !== 'has') return `${name}(${list(args, whole)})`;
      // A question with no answer reads as null, and people expect has() to be false for it.
      const reference = args[0] && referenceOf(args[0]);
      const isAnswer = reference?.[0] === 'answers' && reference.length === 2;
      return isAnswer ? `(has(${list(args)}) && ${list(args)} != null)` : `has(${list(args)})`;
    }
    case 'rcall': {
      const [name, receiver, args] = node.args;
      if (name === 'size') return sized(receiver);
      if (LOOPS.has(name))
        return `_each(${instrument(receiver)}, ${2 * (nodesIn(node) - nodesIn(receiver))}.0).${name}(${list(args)})`;
      if (name === 'matches' || (name === 'join' && args.length > 0))
        return `_${name}(${list([receiver, ...args], whole)})`;
      const isNamespace = receiver.op === 'id' && CEL_NAMES.has(receiver.args);
      if (isNamespace || /^(or|orValue|hasValue|value)$/.test(name))
        return `${instrument(receiver)}.${name}(${list(args)})`;
      return `${whole(receiver)}.${name}(${list(args, whole)})`;
    }
    default:
      return `(${whole(node.args[0])} ${node.op} ${whole(node.args[1])})`;
  }
}

function sized(node: ASTNode): string {
  return `size(_each(${instrument(node)}, 0.1))`;
}
