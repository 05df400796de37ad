// npm run bench:chat [-- --rounds N]. Times chat turns with no model, from the request to the finished plan's reply.
import { parseArgs } from 'node:util';
import { describeMachine } from '../stack/machine.js';
import { withStack } from '../stack/stack.js';

const TARGET_MS = 1000;
const WARM_UP_ROUNDS = 3;
const { values: flags } = parseArgs({ options: { rounds: { type: 'string', default: '20' } } });

/** Each round is a new session with names of its own. A turn's plan must end as it says, or its time means nothing. */
const turnsOf = (round) => [
  ['draw 5 nodes', `web${round} calls api, api reads db and cache, api sends jobs to queue`, 'completed'],
  ['colour a node', 'make the db red', 'completed'],
  ['dash the arrows', 'dashed arrows', 'completed'],
  ['undo', 'undo that', 'completed'],
  ['draw a sequence', `client${round} -> api: log in\napi -> db: find user\napi -> client${round}: token`, 'completed'],
  ['fit nothing', 'hello', 'intake'],
  ['begin a wizard', 'Create a WordPress site', 'intake'],
  ['cancel it', 'cancel', 'cancelled'],
];

async function timeRound(client, round) {
  const { session_id } = await client.ok('POST', '/v1/sessions', {});
  const times = [];
  for (const [, text, status] of turnsOf(round)) {
    const begun = performance.now();
    const turn = await client.ok('POST', `/v1/sessions/${session_id}/messages`, { text });
    times.push(performance.now() - begun);
    if (turn.status !== status) throw new Error(`"${text}" ended ${turn.status}: ${turn.reply}`);
  }
  return times;
}

const rounds = await withStack({ workers: 1 }, async (stack) => {
  const all = [];
  for (let round = 0; round < WARM_UP_ROUNDS + Number(flags.rounds); round++)
    all.push(await timeRound(stack.client, round));
  await stack.stop();
  await stack.remove();
  return all;
});

console.log(describeMachine());
console.log(`the first drawing, which starts the layout engine: ${rounds[0][0].toFixed(0)} ms`);
const slowest = turnsOf(0).map(([name], at) => {
  const times = rounds.slice(WARM_UP_ROUNDS).map((round) => round[at]);
  times.sort((left, right) => left - right);
  const [median, p95] = [0.5, 0.95].map((part) => times[Math.ceil(times.length * part) - 1]);
  console.log(`  ${name.padEnd(18)} median ${median.toFixed(0).padStart(5)} ms, p95 ${p95.toFixed(0).padStart(5)} ms`);
  return p95;
});
const isMet = Math.max(...slowest) < TARGET_MS;
console.log(`target, each p95 of ${flags.rounds} warm turns under ${TARGET_MS} ms: ${isMet ? 'met' : 'MISSED'}`);
process.exitCode = isMet ? 0 : 1;
