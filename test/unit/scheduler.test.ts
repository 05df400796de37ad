import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { contract, precedence, sortGraph } from '../../src/domain/graph.js';
import { mergedOrder, orderOf, undoSchedule } from '../../src/domain/manifest/effects.js';
import { graphOf } from '../../src/domain/manifest/manifest.js';

const SEEDED = { seed: 20261225, numRuns: 300 };

/** Nodes that wait for earlier ones, declared in any order. `size` is how many steps each stands for. */
const dags = fc
  .array(fc.record({ waits: fc.uniqueArray(fc.nat(11), { maxLength: 5 }), isWanted: fc.boolean(), size: fc.nat(3) }), {
    maxLength: 12,
    size: 'max',
  })
  .map((nodes) =>
    nodes.map((node, at) => ({
      ...node,
      id: `m.n${at}`,
      waits: node.waits.filter((other) => other < at).map((other) => `m.n${other}`),
    })),
  )
  .chain((nodes) => fc.shuffledSubarray(nodes, { minLength: nodes.length }));

const graphFrom = (nodes) => new Map(nodes.map(({ id, waits }) => [id, waits]));
const edgeCount = (graph) => [...graph.values()].reduce((sum, waits) => sum + waits.length, 0);

/** By plain search, so that it shares nothing with `precedence`. */
function comesAfter(graph, later, earlier) {
  const found = new Set(graph.get(later));
  for (const id of found) for (const next of graph.get(id) ?? []) found.add(next);
  return found.has(earlier);
}
const pairsOf = (items, holds) =>
  items.flatMap((one) => items.flatMap((other) => (holds(one, other) ? `${one.id} after ${other.id}` : [])));

/** A node of size 0 is a plain step; any other is a for_each. */
function scheduleOf(nodes) {
  const steps = nodes.flatMap(({ id, waits, size, isWanted }) => {
    const step = { module: 'm', depends_on: waits, node: id, isWanted };
    return size === 0
      ? { ...step, id }
      : Array.from({ length: size }, (_, at) => ({ ...step, id: `${id}.${at}`, group: id }));
  });
  return { steps, joins: [], modules: [{ id: 'm', depends_on: [] }] };
}
const effectOf = (step) => ({ id: `${step.id}@1`, step, undo: step.isWanted ? { tool: 'widgets.drop' } : null });
const forAnyDag = (check) =>
  fc.assert(
    fc.property(dags, (nodes) => void check(nodes, graphFrom(nodes))),
    SEEDED,
  );

describe('sortGraph and precedence', () => {
  it('put every node once, after all that it waits for', () => {
    forAnyDag((nodes, graph) => {
      const { order, cycle } = sortGraph(graph);
      expect([order.toSorted(), cycle]).toEqual([[...graph.keys()].sort(), undefined]);
      expect(pairsOf(nodes, (a, b) => a.waits.includes(b.id) && order.indexOf(a.id) < order.indexOf(b.id))).toEqual([]);
      const precedes = precedence(graph);
      expect(pairsOf(nodes, (a, b) => precedes(b.id, a.id))).toEqual(
        pairsOf(nodes, (a, b) => comesAfter(graph, a.id, b.id)),
      );
    });
  });

  it('name a cycle', () => {
    expect(sortGraph(new Map(Object.entries({ x: ['a'], a: ['b'], b: ['a'] }))).cycle).toEqual(['a', 'b', 'a']);
  });
});

describe('contract', () => {
  it('keeps exactly the order among the wanted nodes, and never grows', () => {
    forAnyDag((nodes, graph) => {
      const wanted = nodes.filter(({ isWanted }) => isWanted);
      const small = contract(graph, (id) => wanted.some((node) => node.id === id));
      expect(wanted.filter(({ id }) => !small.has(id))).toEqual([]);
      expect([...small.values()].flat().filter((id) => !small.has(id))).toEqual([]);
      expect(pairsOf(wanted, (a, b) => comesAfter(small, a.id, b.id))).toEqual(
        pairsOf(wanted, (a, b) => comesAfter(graph, a.id, b.id)),
      );
      expect(edgeCount(small)).toBeLessThanOrEqual(edgeCount(graph));
    });
  });
});

describe('graphOf', () => {
  it('makes a step wait for every member of a for_each, and a module for every step', () => {
    forAnyDag((nodes, graph) => {
      const schedule = scheduleOf(nodes);
      const whole = graphOf(schedule);
      const { steps } = schedule;
      expect(pairsOf(steps, (a, b) => comesAfter(whole, a.id, b.id))).toEqual(
        pairsOf(steps, (a, b) => comesAfter(graph, a.node, b.node)),
      );
      expect(steps.filter(({ id }) => !comesAfter(whole, 'm', id))).toEqual([]);
    });
  });
});

describe('undoSchedule', () => {
  it('is exactly the order reversed, also across steps that have no undo', () => {
    forAnyDag((nodes, graph) => {
      const schedule = scheduleOf(nodes);
      const effects = schedule.steps.map(effectOf);
      const undone = undoSchedule(effects, mergedOrder([orderOf(schedule)]));
      const undoable = effects.filter(({ undo }) => undo);
      const reverse = graphOf({ ...undone, modules: [] });
      expect(undone.steps.map(({ id }) => id).sort()).toEqual(undoable.map(({ id }) => id).sort());
      expect(pairsOf(undoable, (a, b) => comesAfter(reverse, a.id, b.id))).toEqual(
        pairsOf(undoable, (a, b) => comesAfter(graph, b.step.node, a.step.node)),
      );
    });
  });
});

describe('mergedOrder', () => {
  it('keeps what only an earlier run waited for, unless a later run turned it round', () => {
    const merged = mergedOrder([
      { a: [], b: ['a'], c: ['b'] },
      { a: ['b'], b: [], c: [] },
    ]);
    expect(Object.fromEntries(merged)).toEqual({ a: ['b'], b: [], c: ['b'] });
  });
});

describe('a schedule of 5,000 steps', () => {
  const node = (at, size, waits) => ({
    id: `m.n${at}`,
    size,
    waits: waits.map((other) => `m.n${other}`),
    isWanted: true,
  });

  it.each([
    ['in a row', Array.from({ length: 5000 }, (_, at) => node(at, 0, at > 0 ? [at - 1] : []))],
    ['side by side', Array.from({ length: 5000 }, (_, at) => node(at, 0, []))],
    ['as one for_each after another', [node(0, 2500, []), node(1, 2500, [0])]],
  ])('%s has at most three edges for a step, forwards and backwards', (_, nodes) => {
    const schedule = scheduleOf(nodes);
    const undone = undoSchedule(schedule.steps.map(effectOf), mergedOrder([orderOf(schedule)]));
    expect(undone.steps).toHaveLength(5000);
    for (const graph of [graphOf(schedule), graphOf({ ...undone, modules: [] })])
      expect(edgeCount(graph)).toBeLessThanOrEqual(15_000);
  });
});
