import { expect, it, jest } from '@jest/globals';
import { Worker } from '@temporalio/worker';
import { Pollers } from '../../src/app/pollers.js';

it('opens the own task queue once, and tries again if that has failed', async () => {
  const create = jest
    .spyOn(Worker, 'create')
    .mockRejectedValueOnce(new Error('Temporal is away'))
    .mockResolvedValue({ run: async () => undefined });
  const pollers = new Pollers({}, { namespace: 'default', taskQueue: 'main' }, { warn() {} });

  expect(await pollers.ownQueue()).toBeUndefined();
  const [own, again] = await Promise.all([pollers.ownQueue(), pollers.ownQueue()]);
  expect([own, again, await pollers.ownQueue()]).toEqual([expect.stringMatching(/^main-worker-/), own, own]);
  expect(create).toHaveBeenCalledTimes(2);
});
