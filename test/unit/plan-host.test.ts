import { expect, it } from '@jest/globals';
import { PlanHost } from '../../src/planner/plan-host.js';

const offer = (task_queue?) => ({ status: 'available', tools: new Map([['tool', { task_queue }]]) });

it.each([
  ['a new plan takes the best folder with a worker', { served: ['a', 'b'] }, 'a', []],
  ['even from an API whose folder cannot be written', { served: ['a'], own: undefined }, 'a', []],
  ["or else the API's, with a warning", { served: [] }, 'own', ['no_worker']],
  ['a plan stays with a folder that has a worker', { served: ['a', 'b'], was: 'b' }, 'b', []],
  ['one that has not run leaves a folder that has none', { served: ['a'], was: 'b' }, 'a', []],
  ['unless no folder has', { served: [], was: 'b' }, 'b', ['no_worker']],
  ['one that has run stays, with a warning', { served: ['a'], was: 'b', hasRun: true }, 'b', ['no_worker']],
])('%s', async (_, given, queue, warnings) => {
  const { served, own, was, hasRun } = { own: 'own', hasRun: false, ...given };
  const registry = { hostQueue: own, needsHost: (server) => server === 'git', servedHosts: async () => served };
  const host = new PlanHost(registry, hasRun, was);
  const bound = await host.bind(new Map(Object.entries({ git: offer(own), gpu: offer('named'), plain: offer() })));
  const calls = [...bound.values()].map(({ tools }) => tools.get('tool'));
  expect(calls.map(({ task_queue }) => task_queue)).toEqual([queue, 'named', undefined]);
  expect(host.warnings(calls).map(({ code }) => code)).toEqual(warnings);
  expect(host.warnings(calls.slice(1))).toEqual([]);
});
