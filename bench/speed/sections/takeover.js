import { setTimeout as sleep } from 'node:timers/promises';
import { figure } from '../figures.js';
import { onWorkbench } from '../workbench.js';

/** From `kill -9` of the worker that is in a call, until the other worker has recorded the step as unknown. */
async function secondsToTakeOver({ client, ledger, workers }, round) {
  const entry = `held-${round}`;
  const steps = [{ id: 'held', tool: 'ledger.post', with: { entry, after_ms: 120_000 } }];
  const plan = await client.approve(await client.analyze({ prompt: 'Takeover', definition: { steps } }));
  for (let waits = 0; ledger.callsFor(entry).length === 0; waits++, await sleep(50))
    if (waits > 1200) throw new Error('the call was never made');
  // So that the kills fall at different points between two heartbeats.
  await sleep(2000 + 700 * round);
  const worker = workers.find(({ name }) => name === ledger.callsFor(entry)[0].caller);
  const killedAt = Date.now();
  await worker.kill();
  await client.atRest(plan);
  const { at } = (await client.events(plan)).find(({ type }) => type === 'step.unknown');
  await worker.start();
  return (Date.parse(at) - killedAt) / 1000;
}

export async function takeover({ rounds = 2 }) {
  const seconds = [];
  await onWorkbench({ workers: 2 }, async ({ stack }) => {
    while (seconds.length < rounds) seconds.push(await secondsToTakeOver(stack, seconds.length));
  });
  console.log(
    `A killed worker's step was picked up after ${seconds.map((each) => figure(each, 1)).join(' and ')} s.\n`,
  );
}
