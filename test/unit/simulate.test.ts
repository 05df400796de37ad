import { expect, it } from '@jest/globals';
import { asMermaid, simulate } from '../../src/domain/manifest/simulate.js';

const step = (id, tool, depends_on = [], more = {}) => ({ id, module: 'm', tool, depends_on, effect: 'read', ...more });
const manifestOf = (...steps) => ({ steps, joins: [], modules: [{ id: 'm', depends_on: [] }] });
const timings = new Map([
  ['s.quick', 100],
  ['s.slow', 2000],
]);

it('takes the longest chain, and nothing for a step that is kept', () => {
  const manifest = manifestOf(
    step('a', 's.quick'),
    step('b', 's.slow'),
    step('c', 's.quick', ['a', 'b']),
    step('d', 's.slow', ['c'], { keeps: 'd@1' }),
  );
  expect(simulate(manifest, timings, 16)).toEqual({ duration_s: 2.1, critical_path: ['b', 'c'], untimed_tools: [] });
});

it('is held up by the bound on parallel steps', () => {
  const manifest = manifestOf(...['a', 'b', 'c', 'd'].map((id) => step(id, 's.slow')));
  expect([4, 2].map((parallel) => simulate(manifest, timings, parallel).duration_s)).toEqual([2, 4]);
});

it("keeps a tool's name as text in Mermaid", () => {
  expect(asMermaid(manifestOf(step('a', 's."]<b>')))).toContain('n0["a<br>s.#34;#93;#60;b#62;"]');
});
