import { describe, expect, it } from '@jest/globals';
import { Router } from '../../src/planner/router.js';
import { capsuleOf } from '../support/capsules.js';

/** Servers by name: `tools`, `capabilities`, `down` or `hangs`. Gives a function that routes one draft. */
function routing(preference, servers) {
  const steps = [{ id: 'page', tool: 'cms.make' }];
  const capsule = capsuleOf(JSON.stringify({ tool_preferences: { cms: preference }, steps }));
  const offerOf = ({ tools = ['make'], down = false }) =>
    down
      ? { status: 'unavailable', reason: 'down' }
      : { status: 'available', tools: new Map(tools.map((name) => [name, {}])) };
  let turns = 0;
  const registry = {
    toolbox: async (_, [name]) =>
      servers[name].hangs ? new Promise(() => {}) : new Map([[name, offerOf(servers[name])]]),
    serversOf: (_, wanted) =>
      Object.keys(servers).filter((name) => wanted.every((one) => servers[name].capabilities?.includes(one))),
    credentialsOf: () => [],
    takeTurn: async () => turns++,
  };
  return async ({ chosen = {}, used = {}, previous = undefined, afresh = false } = {}) => {
    const router = new Router(registry, { tenant: 't', capsule, used, previous: previous && [previous], afresh });
    const { suggestions, problems } = await router.route(['cms.make'], chosen);
    expect(await router.route(['cms.make'], chosen)).toMatchObject({ suggestions });
    return { ...suggestions[0], problems };
  };
}

describe('by preference', () => {
  const preference = { preferred: 'a', alternatives: ['b', 'c'] };

  it('does not wait for a spare', async () => {
    expect((await routing(preference, { a: {}, b: { hangs: true } })()).chosen).toBe('a');
  });

  it('does not miss a server that is preferred only if it is configured', async () => {
    const optional = { ...preference, if_configured: true };
    expect(await routing(optional, { b: {} })()).toMatchObject({ preferred: 'b', chosen: 'b' });
    expect(await routing(optional, { a: { down: true }, b: {} })()).toMatchObject({ preferred: 'a', chosen: 'b' });
  });

  it('says why each better server was passed over', async () => {
    expect(await routing(preference, { a: { down: true }, b: { tools: [] }, c: {} })()).toMatchObject({
      chosen: 'c',
      reason: 'it is the fallback, because a is unavailable; b lacks make',
    });
  });

  it('keeps the fallback for the approval, though the preferred server is back', async () => {
    const servers = { a: { down: true }, b: {}, c: {} };
    const route = routing(preference, servers);
    const previous = await route();
    servers.a = {};
    expect(await route({ previous, afresh: true })).toEqual(previous);
    expect((await route({ previous })).chosen).toBe('a');
    servers.b = { down: true };
    expect((await route({ previous, afresh: true })).chosen).toBe('a');
  });

  it("puts a person's choice first, and then the last run's", async () => {
    const route = routing(preference, { a: {}, b: {}, c: {} });
    expect((await route({ chosen: { cms: 'c' }, used: { cms: 'b' } })).chosen).toBe('c');
    expect((await route({ used: { cms: 'b' } })).chosen).toBe('b');
  });
});

describe('by capability', () => {
  const preference = { preferred: 'a', capabilities: ['cms', 'eu'] };
  const [fit, unfit] = [{ capabilities: ['eu', 'cms'] }, { capabilities: ['cms'] }];

  it('takes a server that the capsule never named', async () => {
    expect(await routing(preference, { a: unfit, b: unfit, c: fit, d: fit })()).toMatchObject({
      chosen: 'c',
      alternatives: ['c', 'd'],
      reason: expect.stringMatching(/declares cms, eu .* a does not declare eu/),
    });
  });

  it.each([{}, { cms: 'a' }, { cms: 'nobody' }])(
    'never lets one without them through, given the choice %j',
    async (chosen) => {
      expect(await routing(preference, { a: unfit })({ chosen })).toMatchObject({
        chosen: null,
        problems: [{ code: 'no_server', message: expect.stringContaining('does not declare') }],
      });
    },
  );
});

describe('round robin', () => {
  const preference = { preferred: 'a', alternatives: ['b', 'c'], strategy: 'round_robin' };

  it('gives each plan one turn, however often it is drafted', async () => {
    const route = routing(preference, { a: {}, b: {}, c: {} });
    const chosen = [];
    for (let plan = 0; plan < 4; plan++) {
      const previous = await route();
      expect([await route({ previous }), await route({ previous, afresh: true })]).toEqual([previous, previous]);
      chosen.push(previous.chosen);
    }
    expect(chosen).toEqual(['a', 'b', 'c', 'a']);
  });

  it('passes over a server that is down', async () => {
    expect(await routing(preference, { a: { down: true }, b: {}, c: {} })()).toMatchObject({
      chosen: 'b',
      reason: 'it is its turn among a, b, c, because a is unavailable',
    });
  });
});
