import type { PlanStatus } from '../../client/index.js';

export const EXIT = {
  done: 0,
  refused: 1,
  unreachable: 2,
  needsAnswers: 3,
  needsApproval: 4,
  needsPerson: 5,
  notCompleted: 6,
  interrupted: 130,
};

/** Of a command that carries a plan as far as it can. */
export const EXIT_AT: Record<PlanStatus, number> = {
  intake: EXIT.needsAnswers,
  review: EXIT.needsApproval,
  approved: EXIT.done,
  executing: EXIT.done,
  needs_attention: EXIT.needsPerson,
  completed: EXIT.done,
  undone: EXIT.done,
  failed: EXIT.notCompleted,
  cancelled: EXIT.notCompleted,
  rejected: EXIT.notCompleted,
  expired: EXIT.notCompleted,
};

/** A person left a prompt with Ctrl-C or Escape. */
export class Interrupted extends Error {}
