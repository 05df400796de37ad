// npm run chaos -- [--seed N] [--plans N] [--faults N] [--minutes N]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { describeMachine } from '../stack/machine.js';
import { withStack } from '../stack/stack.js';
import { callsHit, groupBy, judge, ofType } from './judge.js';
import { FULL_RUN, runChaos } from './run-chaos.js';

const FLAGS = ['seed', 'plans', 'faults', 'minutes'];
const { values } = parseArgs({ options: Object.fromEntries(FLAGS.map((name) => [name, { type: 'string' }])) });
const options = { ...FULL_RUN };
for (const [name, text] of Object.entries(values)) {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${name} takes a whole number above 0`);
  options[name] = Number(text);
}

const begun = Date.now();
const seconds = () => Math.round((Date.now() - begun) / 1000);
const { stack, evidence } = await withStack({}, async (stack) => {
  console.log(`Seed ${options.seed}. The logs are in ${stack.folder}.`);
  const evidence = await runChaos(stack, options, ({ launched, hits, unfinished }) =>
    console.log(`${seconds()} s: ${launched} plans, ${unfinished} unfinished; ${hits} faults have hit a call`),
  );
  return { stack, evidence };
});

const { plans, calls, faults } = evidence;
const approved = plans.filter(({ acknowledgedAt }) => acknowledgedAt);
const hits = faults.filter((fault) => fault.calls.length > 0);
const count = (type, holds = () => true) =>
  plans.flatMap((plan) => ofType(plan, type)).filter(({ data }) => holds(data)).length;
const [unknown, open] = [count('step.unknown'), new Set(hits.flatMap((fault) => fault.calls)).size];
const figures = {
  'plans approved': approved.length,
  'plans left unapproved': plans.length - approved.length,
  steps: approved.flatMap(({ steps }) => steps).length,
  'calls received': calls.length,
  effects: calls.filter(({ effectAt }) => effectAt).length,
  faults: faults.length,
  'faults that hit a call': hits.length,
  ...Object.fromEntries(
    [...groupBy(hits, ({ target, kind }) => `  ${target}: ${kind}`)].map(([name, { length }]) => [name, length]).sort(),
  ),
  'calls hit': callsHit(evidence),
  '  open at the tool server': open,
  'steps that became unknown': unknown,
  '  settled by a late answer': count('step.completed', ({ late }) => late),
  '  marked done': count('step.resolved', ({ action }) => action === 'mark_done'),
  '  retried': count('step.resolved', ({ action }) => action === 'retry'),
  'looks by reconcile': count('step.reconcile_started'),
  'workflows restarted from the rows': count('run.restarted'),
  seconds: seconds(),
};
console.log(`\n${describeMachine()}\n`);
for (const [name, value] of Object.entries(figures)) console.log(name.padEnd(36), value);

const verdict = {
  ...judge(evidence),
  // Nearly every call of a long run meets some outage, so it is held to the tool server's own, smaller count as well.
  ...(options.plans >= FULL_RUN.plans && {
    'no more unknown steps than calls open during a fault': unknown > open ? [`${unknown} unknown, ${open} open`] : [],
  }),
  'the run was as large as asked':
    approved.length < options.plans || hits.length < options.faults ? [`${options.minutes} minutes ran out`] : [],
};
console.log();
for (const [rule, breaches] of Object.entries(verdict)) {
  const examples = breaches.length > 0 ? ` (${breaches.length}): ${breaches.slice(0, 5).join(', ')}` : '';
  console.log(`${breaches.length > 0 ? 'FAILED' : 'ok    '} ${rule}${examples}`);
}
if (Object.values(verdict).flat().length === 0) {
  await stack.remove();
} else {
  writeFileSync(join(stack.folder, 'evidence.json'), JSON.stringify(evidence));
  console.log(`\nThe logs and evidence.json are kept in ${stack.folder}.`);
  process.exitCode = 1;
}
