const AGAIN = ['intake', 'review'] as const;
/** Where a plan returns to when its amendment is withdrawn. */
const SETTLED = ['completed', 'failed', 'cancelled'] as const;

export const PLAN_TRANSITIONS = {
  intake: ['review', 'rejected', 'expired', ...SETTLED],
  review: ['intake', 'approved', 'rejected', 'expired', ...SETTLED],
  approved: ['executing', 'needs_attention', 'cancelled'],
  executing: ['needs_attention', 'undone', ...SETTLED],
  needs_attention: ['executing', 'undone', ...SETTLED],
  completed: AGAIN,
  failed: AGAIN,
  cancelled: AGAIN,
  rejected: [],
  expired: [],
  undone: [],
} as const;
export type PlanStatus = keyof typeof PLAN_TRANSITIONS;
export const PLAN_STATUSES = Object.keys(PLAN_TRANSITIONS) as PlanStatus[];

export const MODULE_STATUSES = [
  'pending',
  'blocked',
  'in_progress',
  'review',
  'approved',
  'executing',
  'completed',
  'failed',
  'skipped',
  'cancelled',
  'undone',
] as const;
export type ModuleStatus = (typeof MODULE_STATUSES)[number];

const FAILURES = ['paused', 'failed', 'tolerated'] as const;

export const STEP_TRANSITIONS = {
  /** Something that it depends on has not finished. */
  blocked: ['ready', 'cancelled'],
  /** It may be claimed, perhaps after a backoff. A late answer can still complete it. */
  ready: ['running', 'waiting', 'checking', 'unknown', 'completed', 'skipped', 'cancelled', ...FAILURES],
  /** A worker has claimed it, so its call may have been sent. */
  running: ['asking', 'ready', 'checking', 'unknown', 'completed', 'cancelled', ...FAILURES],
  /** Its call is open, and its server waits for a person's answer. */
  asking: ['running', 'ready', 'checking', 'unknown', 'completed', 'cancelled', ...FAILURES],
  /** A confirm that waits for an approver. */
  waiting: ['completed', 'failed', 'cancelled'],
  /** `reconcile` is asked whether the call took effect. */
  checking: ['ready', 'unknown', 'completed', 'cancelled', ...FAILURES],
  /** Nobody knows whether the call took effect. Only a person or a late answer moves it. */
  unknown: ['ready', 'checking', 'completed', 'skipped', 'cancelled', ...FAILURES],
  /** It failed, and waits for a person. */
  paused: ['ready', 'completed', 'skipped', 'failed'],
  failed: [],
  /** It failed under `on_failure: continue`. */
  tolerated: [],
  completed: ['undone'],
  skipped: [],
  cancelled: [],
  undone: [],
} as const;
export type StepState = keyof typeof STEP_TRANSITIONS;

export const STEP_STATUSES = [
  'pending',
  'running',
  'waiting',
  'completed',
  'failed',
  'unknown',
  'skipped',
  'cancelled',
  'undone',
] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

/** What the API shows for each state. */
export const STEP_STATUS = {
  blocked: 'pending',
  ready: 'pending',
  running: 'running',
  asking: 'waiting',
  waiting: 'waiting',
  checking: 'running',
  unknown: 'unknown',
  paused: 'failed',
  failed: 'failed',
  tolerated: 'failed',
  completed: 'completed',
  skipped: 'skipped',
  cancelled: 'cancelled',
  undone: 'undone',
} as const satisfies Record<StepState, StepStatus>;

/** A worker has something to do for it. */
export const ACTIVE: readonly StepState[] = ['ready', 'running', 'checking'];
/** A worker holds its call open. */
export const IN_CALL: readonly StepState[] = ['running', 'asking'];
/** The workflow gives it to a worker. */
export const DISPATCHED: readonly StepState[] = [...ACTIVE, 'asking'];
/** It has put a question to a person. */
export const QUESTIONING: readonly StepState[] = ['waiting', 'asking'];
/** It waits for a person. */
export const HELD: readonly StepState[] = [...QUESTIONING, 'unknown', 'paused'];
/** What depends on it may go on. */
export const PASSED: readonly StepState[] = ['completed', 'skipped', 'tolerated'];

/** Why a step that could otherwise go on does not. */
export const DELAYS = ['time', 'condition', 'rate_limit', 'worker', 'tenant_limit'] as const;
export type Delay = (typeof DELAYS)[number];

/** Throws for a move that the table does not have. Staying in a state is no move. */
export function assertMove<State extends string>(table: Record<State, readonly State[]>, from: State, to: State): void {
  if (from !== to && !table[from].includes(to)) throw new Error(`there is no move from "${from}" to "${to}"`);
}
