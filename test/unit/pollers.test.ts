import { expect, it, jest } from '@jest/globals';
import { Worker } from '@temporalio/worker';
import { compileWorkerOptions } from '../../node_modules/@temporalio/worker/lib/worker-options.js';
import { Pollers } from '../../src/app/pollers.js';
import { WORKER_TUNING } from '../../src/app/worker-tuning.js';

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

// The SDK does not document the option, so an upgrade could drop it.
it('gives workflow code longer than a pause of the machine lasts', () => {
  expect(compileWorkerOptions({ ...WORKER_TUNING, taskQueue: 'main' }).isolateExecutionTimeoutMs).toBe(3_600_000);
});
