import type { Arrow } from '../graph.js';

/** `<->`, `<-`, and `->` as people write it. */
const ARROW = /(<[-=]{1,3}>|↔|<-{1,3}|←|[-=–—]{1,3}>>?|[→⟶⇒])/;
const BEFORE_LABEL = /:(?!\/\/|\d+\b(?! ))/;

export function hasArrow(text: string): boolean {
  return ARROW.test(text);
}

/** A line such as `a -> b -> c: text`, or several with commas or semicolons between them. Undefined for any other. */
export function arrowsIn(line: string): Arrow[] | undefined {
  const chains = statementsOf(line).map(chainOf);
  return chains.every((chain) => chain !== undefined) ? chains.flat() : undefined;
}

/** A comma ends a statement only before another arrow, so a label may have one. */
function statementsOf(line: string): string[] {
  const statements: string[] = [];
  for (const piece of line.replace(/;\s?$/, '').split(/(?=[,;])/)) {
    const [head = ''] = piece.split(BEFORE_LABEL, 1);
    if (statements.length > 0 && !hasArrow(head)) statements.push(`${statements.pop()}${piece}`);
    else statements.push(piece.replace(/^[,;]\s*(?:and |then )?/, ''));
  }
  return statements;
}

function chainOf(statement: string): Arrow[] | undefined {
  const colon = statement.search(BEFORE_LABEL);
  const label = colon < 0 ? undefined : unquoted(statement.slice(colon + 1));
  const parts = (colon < 0 ? statement : statement.slice(0, colon)).split(ARROW).map(unquoted);
  if (parts.length < 3 || parts.includes('')) return undefined;
  const arrows: Arrow[] = [];
  for (let at = 1; at < parts.length; at += 2) {
    const [left = '', arrow = '', right = ''] = parts.slice(at - 1, at + 2);
    const twoWay = /^<.*>$|↔/.test(arrow);
    const [from, to] = !twoWay && /^[<←]/.test(arrow) ? [right, left] : [left, right];
    arrows.push({ from, to, label, twoWay });
  }
  return arrows;
}

function unquoted(text: string): string {
  return text.trim().replace(/^["“]([^"“”]*)["”]$/, '$1');
}
