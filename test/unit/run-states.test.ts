import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import {
  ACTIVE,
  assertMove,
  HELD,
  PASSED,
  PLAN_TRANSITIONS,
  STEP_STATUS,
  STEP_TRANSITIONS,
} from '../../src/domain/run/states.js';
import { ConfigFile } from '../../src/platform/config/schema.js';

const edgesOf = (table) => Object.entries(table).flatMap(([from, next]) => next.map((to) => [from, to]));
const sorted = (edges) => [...new Set(edges.map((edge) => edge.join(' ')))].sort();

function reachable(table, from, without?) {
  const found = new Set([from]);
  for (const state of found) for (const next of table[state]) if (next !== without) found.add(next);
  return [...found];
}

describe.each([
  ['plan', PLAN_TRANSITIONS, 'intake'],
  ['step', STEP_TRANSITIONS, 'blocked'],
])('the %s table', (_, table, first) => {
  const states = Object.keys(table);

  it('reaches every state, and an end from each', () => {
    expect(reachable(table, first).sort()).toEqual(states.toSorted());
    expect(states.filter((state) => !reachable(table, state).some((end) => table[end].length === 0))).toEqual([]);
  });

  it('is what assertMove holds any walk to', () => {
    fc.assert(
      fc.property(fc.constantFrom(...states), fc.constantFrom(...states), (from, to) => {
        const move = expect(() => assertMove(table, from, to));
        if (from === to || table[from].includes(to)) move.not.toThrow();
        else move.toThrow(`there is no move from "${from}" to "${to}"`);
      }),
      { seed: 20261225, numRuns: 500 },
    );
  });
});

describe('the tables', () => {
  it('let no plan execute but through approval, and approve none but from review', () => {
    for (const from of ['intake', 'review', 'completed', 'failed', 'cancelled'])
      expect(reachable(PLAN_TRANSITIONS, from, 'approved')).not.toContain('executing');
    expect(edgesOf(PLAN_TRANSITIONS).filter(([, to]) => to === 'approved')).toEqual([['review', 'approved']]);
  });

  it('let a step be claimed only when it is ready, and never once it has passed', () => {
    expect(edgesOf(STEP_TRANSITIONS).filter(([, to]) => to === 'running')).toEqual([
      ['ready', 'running'],
      ['asking', 'running'],
    ]);
    // That is the same call going on.
    expect(edgesOf(STEP_TRANSITIONS).filter(([, to]) => to === 'asking')).toEqual([['running', 'asking']]);
    for (const from of [...PASSED, 'failed', 'cancelled', 'undone'])
      expect(reachable(STEP_TRANSITIONS, from).filter((state) => [...ACTIVE, ...HELD].includes(state))).toEqual([]);
  });
});

describe('docs/runs.md', () => {
  const page = readFileSync(new URL('../../docs/runs.md', import.meta.url), 'utf8');
  const rowsUnder = (heading) =>
    [
      ...page
        .split(`# ${heading}\n`)[1]
        .split('\n#')[0]
        .matchAll(/^\| `(\w+)` +\|(.*?)\|(.*)\|$/gm),
    ].map((row) => row.slice(1));
  const codeIn = (cell) => [...cell.matchAll(/`(\w+)`/g)].map(([, word]) => word);

  it("draws the plan's table", () => {
    const drawn = [...page.matchAll(/^ +(\w+) --> ([\w &]+)$/gm)].flatMap(([, from, next]) =>
      next.split(' & ').map((to) => [from, to]),
    );
    expect(sorted(drawn)).toEqual(sorted(edgesOf(PLAN_TRANSITIONS)));
  });

  it("lists the step's table, as the API shows it", () => {
    const shown = edgesOf(STEP_TRANSITIONS).map((edge) => edge.map((state) => STEP_STATUS[state]));
    const listed = rowsUnder('Steps').flatMap(([from, , next]) => codeIn(next).map((to) => [from, to]));
    expect(sorted(listed)).toEqual(sorted(shown.filter(([from, to]) => from !== to)));
  });

  it('gives the defaults of the settings', () => {
    const given = Object.fromEntries(rowsUnder('Settings').map(([name, value]) => [name, codeIn(value)[0]]));
    const defaults = Object.entries(ConfigFile.parse({}).runs).map(([name, value]) => [name, String(value)]);
    expect(given).toEqual(Object.fromEntries(defaults));
  });
});
