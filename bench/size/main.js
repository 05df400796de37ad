// npm run bench:size -- [--small N] [--large N]
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import { describeMachine } from '../stack/machine.js';
import { withStack } from '../stack/stack.js';
import { rowsRead } from './rows-read.js';
import { SHAPES } from './shapes.js';

const RUN_WITHIN_MS = 20 * 60_000;
const TAKEOVERS = 3;

const { values } = parseArgs({
  options: { small: { type: 'string', default: '500' }, large: { type: 'string', default: '5000' } },
});
const sizes = [values.small, values.large].map(Number);
if (!sizes.every((size) => size > 0 && size % 2 === 0)) throw new Error('--small and --large take even numbers');

async function onFreshStack(workers, work) {
  const { stack, result } = await withStack({ workers }, async (stack) => ({ stack, result: await work(stack) }));
  await stack.remove();
  return result;
}

async function residentMiB(pid) {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)]);
  return Number(stdout) / 1024;
}

/** On new tables, of which Postgres has no statistics: that is where it plans worst. */
function measure(definition, count) {
  return onFreshStack(1, async (stack) => {
    const { client, ledger, workers } = stack;
    const begun = performance.now();
    const plan = await client.approve(await client.analyze({ prompt: 'Size', definition }));
    const planningMs = performance.now() - begun;
    const running = client.atRest(plan, RUN_WITHIN_MS);
    let done;
    let mib = 0;
    while (!(done = await Promise.race([running, sleep(500)]))) mib = Math.max(mib, await residentMiB(workers[0].pid));
    if (done.status !== 'completed' || ledger.calls().length !== count)
      throw new Error(`the plan is ${done.status} after ${ledger.calls().length} calls; see ${stack.folder}`);

    await Promise.all(stack.services.map((service) => service.stop()));
    return {
      'ms a step to draft and approve': planningMs / count,
      'ms a step to run': (Date.parse(done.completed_at) - Date.parse(done.started_at)) / count,
      'rows read a step': (await rowsRead(stack.postgres.address)) / count,
      "worker's peak MiB": mib,
    };
  });
}

/** From `kill -9` of the worker that is in a call, until the other worker has recorded the step as unknown. */
function takeoverSeconds() {
  return onFreshStack(2, async ({ client, ledger, workers }) => {
    const seconds = [];
    while (seconds.length < TAKEOVERS) {
      const entry = `held-${seconds.length}`;
      const steps = [{ id: 'held', tool: 'ledger.post', with: { entry, after_ms: 120_000 } }];
      const plan = await client.approve(await client.analyze({ prompt: 'Takeover', definition: { steps } }));
      for (let waits = 0; ledger.callsFor(entry).length === 0; waits++, await sleep(50))
        if (waits > 1200) throw new Error('the call was never made');
      // So that the kills fall at different points between two heartbeats.
      await sleep(2000 + 700 * seconds.length);
      const worker = workers.find(({ name }) => name === ledger.callsFor(entry)[0].caller);
      const killedAt = Date.now();
      await worker.kill();
      await client.atRest(plan);
      const { at } = (await client.events(plan)).find(({ type }) => type === 'step.unknown');
      seconds.push((Date.parse(at) - killedAt) / 1000);
      await worker.start();
    }
    return seconds;
  });
}

const row = (label, ...cells) => console.log(label.padEnd(34) + cells.map((cell) => cell.padStart(12)).join(''));
for (const [name, definitionFor] of Object.entries(SHAPES)) {
  const figures = [];
  for (const size of sizes) figures.push(await measure(definitionFor(size), size));
  const [small, large] = figures;
  row(name, ...sizes.map((size) => `${size} steps`), 'ratio');
  for (const key of Object.keys(small))
    row(`  ${key}`, small[key].toFixed(1), large[key].toFixed(1), (large[key] / small[key]).toFixed(2));
}
const seconds = await takeoverSeconds();
console.log(`\nA dead worker's step is picked up after ${seconds.map((each) => each.toFixed(1)).join(', ')} s.`);
console.log(describeMachine());
