// Loaded into a worker with `node --import`. The worker then does what most engines do: it repeats a call whose answer was lost.
import { RunLedger } from '../../dist/src/plans/run-ledger.js';

const { moveAfter } = RunLedger.prototype;
if (!moveAfter) throw new Error('the guard has moved, and this file no longer switches it off');

RunLedger.prototype.moveAfter = function (outcome, task, ...rest) {
  const move = moveAfter.call(this, outcome, { ...task, step: { ...task.step, repeatable: true } }, ...rest);
  // A step that is due and in doubt would be stopped a second time, as after a restore.
  return { ...move, tries: { ...move.tries, inDoubt: false } };
};
