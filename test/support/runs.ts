import { expect } from '@jest/globals';
import { expectWholeChain, inline, stepOf, unique } from './plans.js';
import type { System } from './system.js';

export const FAILS = { script: ['error'] };

/** What tests of runs do and ask of one system. */
export function runsOn(system: System) {
  const start = async (...steps) => system.api.approve(await system.api.analyze(inline(...steps)));
  return {
    start,
    launch: async (...steps) => system.api.reach(await start(...steps)),
    /** A name for `hold`. Calls that have it answer once it is written. */
    gate: () => unique('gate'),
    /** Each call that the widget server got, as `tool name`. */
    trail: (plan) => system.calls(plan).map(({ tool, args }) => `${tool} ${args.name}`),
    /** The step of each call that the widget server got. */
    called: (plan) => system.calls(plan).map(({ meta }) => meta['launchgate/step_id'].replace(/^main\./, '')),
    whenStep: (plan, id, status) => system.api.when(plan, (now) => stepOf(now, id)?.status === status),
    eventsOf: async (plan, type) => (await system.api.events(plan)).filter((event) => event.type === type),
    changesOf: async (plan) => (await system.api.preview(plan)).changes,
    undo: async (plan) => system.api.run(await system.api.do(plan, 'undo')),

    /** Every plan's chain is whole, and each run's counters equal its rows. */
    async expectBooksToBalance() {
      const rows = await system.sql(
        'SELECT plan_id, run, state, count(*)::int FROM project_plan_tasks GROUP BY 1, 2, 3',
      );
      const runs = await system.sql(
        'SELECT plan_id, number, counts FROM project_plan_runs JOIN project_plans plan ON id = plan_id AND plan.run = number WHERE plan.tenant = $1',
        ['default'],
      );
      expect(runs.length).toBeGreaterThan(0);
      for (const { plan_id, number, counts } of runs) {
        const own = rows.filter((row) => row.plan_id === plan_id && row.run === number);
        expect(Object.fromEntries(Object.entries(counts).filter(([, count]) => count !== 0))).toEqual(
          Object.fromEntries(own.map(({ state, count }) => [state, count])),
        );
        expectWholeChain(await system.api.events({ plan_id }));
      }
    },
  };
}

export const errorOf = (plan, id) => stepOf(plan, id).result.error;
