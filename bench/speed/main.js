// npm run bench -- [SECTION...] [--rounds N] [--scale FRACTION]
import { parseArgs } from 'node:util';
import { describeMachine } from '../stack/machine.js';
import { costOfAStep } from './sections/cost.js';
import { idleProcessor } from './sections/idle.js';
import { plansAtOnce } from './sections/plans.js';
import { planSize } from './sections/size.js';
import { stepsInARow } from './sections/steps.js';
import { storedPlans } from './sections/stored.js';
import { takeover } from './sections/takeover.js';

const SECTIONS = {
  steps: stepsInARow,
  plans: plansAtOnce,
  size: planSize,
  stored: storedPlans,
  idle: idleProcessor,
  cost: costOfAStep,
  takeover,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string' }, scale: { type: 'string', default: '1' } },
});
const rounds = values.rounds && Number(values.rounds);
const scale = Number(values.scale);
const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) refuse(`There is no section "${unknown}". Choose from: ${Object.keys(SECTIONS).join(', ')}.`);
if (rounds !== undefined && !(Number.isInteger(rounds) && rounds > 0)) refuse('--rounds takes a whole number above 0.');
if (!(scale > 0 && scale <= 1)) refuse('--scale takes a number above 0, and at most 1.');

function refuse(message) {
  console.error(message);
  process.exit(2);
}

console.log(describeMachine());
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
  const begun = performance.now();
  console.log(`\n## ${name}\n`);
  try {
    await SECTIONS[name]({ rounds, scale });
  } catch (error) {
    console.error(`This section failed: ${error.stack}`);
    process.exitCode = 1;
  }
  console.log(`(${Math.round((performance.now() - begun) / 1000)} s)`);
}
