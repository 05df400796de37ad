/** Each node with the nodes that it waits for. A name that is not a node is ignored. */
export type Graph = ReadonlyMap<string, readonly string[]>;

export interface Ordering {
  /** Dependencies first, otherwise as declared. Edges that close a cycle are left out of account. */
  order: string[];
  /** The first cycle found, as `[a, b, a]`. */
  cycle?: string[];
}

/** Iterative, because a plan may be a chain of thousands of steps. */
export function sortGraph(graph: Graph): Ordering {
  const ordering: Ordering = { order: [] };
  const state = new Map<string, 'open' | 'done'>();
  for (const root of graph.keys()) {
    if (state.has(root)) continue;
    state.set(root, 'open');
    const stack = [{ id: root, next: 0 }];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const dependency = graph.get(top.id)?.[top.next++];
      if (dependency === undefined) {
        state.set(top.id, 'done');
        ordering.order.push(top.id);
        stack.pop();
      } else if (state.get(dependency) === 'open' && !ordering.cycle) {
        const ids = stack.map(({ id }) => id);
        ordering.cycle = [...ids.slice(ids.indexOf(dependency)), dependency];
      } else if (graph.has(dependency) && !state.has(dependency)) {
        state.set(dependency, 'open');
        stack.push({ id: dependency, next: 0 });
      }
    }
  }
  return ordering;
}

/** Answers "has `earlier` always finished before `later` starts?". */
export function precedence(graph: Graph): (earlier: string, later: string) => boolean {
  const bits = new Map([...graph.keys()].map((id, index) => [id, BigInt(index)]));
  const bitOf = (id: string): bigint => (bits.has(id) ? 1n << (bits.get(id) ?? 0n) : 0n);
  const ancestors = new Map<string, bigint>();
  for (const id of sortGraph(graph).order) {
    const direct = graph.get(id) ?? [];
    ancestors.set(
      id,
      direct.reduce((all, dependency) => all | bitOf(dependency) | (ancestors.get(dependency) ?? 0n), 0n),
    );
  }
  return (earlier, later) => ((ancestors.get(later) ?? 0n) & bitOf(earlier)) !== 0n;
}

export function reversed(graph: Graph): Map<string, string[]> {
  const dependents = new Map([...graph.keys()].map((id): [string, string[]] => [id, []]));
  for (const [id, dependencies] of graph) for (const dependency of dependencies) dependents.get(dependency)?.push(id);
  return dependents;
}

/**
 * Drops the nodes that are not wanted, and keeps the order among the rest. A dropped node that waits for several
 * others stays as a join, so the result is never larger than the graph, and never has a cycle.
 */
export function contract(graph: Graph, isWanted: (id: string) => boolean): Map<string, string[]> {
  const standIns = new Map<string, readonly string[]>();
  const contracted = new Map<string, string[]>();
  for (const id of sortGraph(graph).order) {
    const waits = [...new Set(graph.get(id)?.flatMap((dependency) => standIns.get(dependency) ?? []))];
    const stays = isWanted(id) || waits.length > 1;
    if (stays) contracted.set(id, waits);
    standIns.set(id, stays ? [id] : waits);
  }
  const needed = new Set<string>();
  for (const [id, waits] of [...contracted].reverse()) {
    if (isWanted(id) || needed.has(id)) for (const dependency of waits) needed.add(dependency);
    else contracted.delete(id);
  }
  return contracted;
}
