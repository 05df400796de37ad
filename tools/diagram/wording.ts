import type { Parts } from './engine.js';

export function namesOf(nodes: Parts['nodes']): string {
  return nodes.flatMap(({ label }) => (label ? [label.slice(0, 60).toWellFormed()] : [])).join(', ');
}
