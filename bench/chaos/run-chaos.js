import { setTimeout as sleep } from 'node:timers/promises';
import { DECK, Faults } from './faults.js';
import { Operator } from './operator.js';
import { Requester } from './requester.js';
import { FEWEST_STEPS } from './workload.js';

export const FULL_RUN = { seed: 1, plans: 500, faults: 200, minutes: 20, deck: DECK, wipeEvery: 5, reconcile: true };

const MOST_UNFINISHED = 60;
const LAUNCH_EVERY_MS = 200;
const LAUNCHES_AT_ONCE = 6;
/** With no call in flight for this long, the faults need another plan to aim at. */
const IDLE_MS = 1500;

/**
 * Runs plans on a started stack under faults, until both counts are reached; then lets them finish.
 * Returns the evidence for `judge`. At the time limit it returns what there is.
 */
export async function runChaos(stack, options, onProgress = () => {}) {
  const abort = new AbortController();
  const { signal } = abort;
  const limit = setTimeout(() => abort.abort(), options.minutes * 60_000);
  const requester = new Requester(stack.client, options, signal);
  const faults = new Faults(stack, options, signal);
  const operator = new Operator(stack, requester.plans, faults);
  let launched = 0;
  let lastLaunchAt = 0;
  let calmSince = Infinity;

  const isEnough = () => launched >= options.plans && faults.hits >= options.faults;
  const isPlanDue = () => {
    const sinceLast = Date.now() - lastLaunchAt;
    if (launched >= options.plans) return sinceLast > IDLE_MS && stack.ledger.openCalls().length === 0;
    return sinceLast > LAUNCH_EVERY_MS && operator.unfinished < MOST_UNFINISHED;
  };
  // Faults keep pace with the work done. Otherwise they would stop all work, and then find nothing to hit.
  const isFaultDue = () => {
    const effects = stack.ledger.calls().filter(({ effectAt }) => effectAt).length;
    return effects / (FEWEST_STEPS * options.plans) >= faults.hits / options.faults;
  };
  const launchPlans = async () => {
    for (; !isEnough() && !signal.aborted; await sleep(200)) {
      if (!isPlanDue()) continue;
      [launched, lastLaunchAt] = [launched + 1, Date.now()];
      await requester.launch();
    }
  };
  const trouble = Promise.all([
    faults.run(isFaultDue, isEnough),
    ...Array.from({ length: LAUNCHES_AT_ONCE }, launchPlans),
  ]);
  const isOver = () => signal.aborted || (operator.lookedAt > calmSince && operator.unfinished === 0);
  const progress = setInterval(
    () => onProgress({ launched, hits: faults.hits, unfinished: operator.unfinished }),
    15_000,
  );
  try {
    await Promise.all([trouble.then(() => (calmSince = Date.now())), operator.run(isOver)]);
  } finally {
    abort.abort();
    clearTimeout(limit);
    clearInterval(progress);
    await trouble.catch(() => {});
  }
  return gather(stack, [...requester.plans.values()], faults.struck);
}

async function gather({ client, ledger, services }, plans, faults) {
  for (const plan of plans) [plan.view, plan.events] = await Promise.all([client.read(plan), client.events(plan)]);
  const crashes = services.filter(({ crashes }) => crashes > 0).map(({ name }) => name);
  return { plans, calls: ledger.calls(), faults, crashes, internalErrors: client.internalErrors };
}
