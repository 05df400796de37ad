import { setImmediate as tick } from 'node:timers/promises';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { StepPlaces } from '../../src/calls/step-places.js';
import { FairShare } from '../../src/platform/fair-share.js';

const never = () => new Promise(() => undefined);
afterEach(() => void jest.restoreAllMocks());

describe('a fair share', () => {
  it("serves tenants in turn, however long one tenant's line is", async () => {
    const [share, order] = [new FairShare(1, () => Infinity), []];
    await Promise.all([...'aaaaabbc'].map((tenant) => share.run(tenant, async () => void order.push(tenant))));
    expect(order.join('')).toBe('aabcabaa');
  });

  it('gives a free place to the tenant that holds the fewest', async () => {
    const [share, admitted] = [new FairShare(3, () => Infinity), []];
    for (const tenant of 'aabab') void share.take(tenant).then(() => admitted.push(tenant));
    share.giveBack('b');
    await tick();
    expect([admitted.join(''), share.waiting]).toEqual(['aabb', 1]);
  });

  it('keeps a tenant to its limit while places are free, and takes back the place of work that failed', async () => {
    const share = new FairShare(10, (tenant) => (tenant === 'a' ? 1 : 2));
    await expect(share.run('a', () => Promise.reject(new Error('no')))).rejects.toThrow('no');
    expect(await Promise.all([...'aabbb'].map((tenant) => share.take(tenant, 1)))).toEqual([
      true,
      false,
      true,
      true,
      false,
    ]);
    share.giveBack('a');
    expect([share.waiting, await share.take('a', 1)]).toEqual([0, true]);
  });

  it('keeps a place in the line past its patience, for as long as there is hope', async () => {
    const share = new FairShare(1, () => 1);
    await share.take('a');
    let asked = 0;
    expect([await share.take('a', 1, () => ++asked === 3), asked, share.waiting]).toEqual([false, 3, 0]);
  });
});

describe("a worker's places", () => {
  /** The waits of the steps that were put off. */
  function flood(places, tenant, count, work = never) {
    const waits = [];
    for (let index = 0; index < count; index++) void places.run(tenant, work, async (waitMs) => waits.push(waitMs));
    return waits;
  }

  it('are never all taken by tenants that flood together', () => {
    const places = new StepPlaces(1000, () => 250);
    const taken = [...'abcdef'].map((tenant) => 300 - flood(places, tenant, 300).length);
    expect(taken).toEqual([250, 250, 250, 125, 63, 31]);
  });

  it('come free when a step ends, however it does', async () => {
    const places = new StepPlaces(10, () => 1);
    await expect(places.run('a', () => Promise.reject(new Error('no')), never)).rejects.toThrow('no');
    expect(flood(places, 'a', 2)).toHaveLength(1);
  });

  it('put steps off for longer the slower the calls and the longer the line, up to 30 s', () => {
    const now = jest.spyOn(performance, 'now').mockReturnValue(0);
    const places = new StepPlaces(1000, () => 2);
    expect(flood(places, 'a', 4)).toEqual([500, 500]);
    now.mockReturnValue(20_000);
    expect(flood(places, 'a', 4)).toEqual([10_000, 20_000, 30_000, 30_000]);
  });
});
