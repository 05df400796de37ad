// What passes between the workflow and its activities, and so stands in Temporal's history: ids, titles and counts.
// Running workflows have these in their histories, so a field may be added, and never changed or removed.

export const WORKFLOW_TYPE = 'project_launch';
export const LOOK_AGAIN = 'look_again';

export interface RunKey {
  plan_id: string;
  run: number;
}

export interface DueStep {
  id: string;
  title: string;
  wait_ms?: number;
  /** Where it is not the workflow's own. */
  task_queue?: string;
  /** It may take the quick lane. */
  is_quick?: true;
  /** The task queue of the one worker that is at it already. */
  held_by?: string;
}

/** The longest `timeout` of a step that may take the quick lane. */
export const QUICK_TIMEOUT_MS = 5000;

/** What an activity found or left behind. */
export interface Report {
  /** Steps that a worker has something to do for. */
  due: DueStep[];
  /** The rows may hold more than `due` says. */
  look_again: boolean;
  /** This workflow has nothing more to do, because the run has ended or has another workflow. */
  is_over: boolean;
  status: string;
  progress: { done: number; held: number; total: number };
}

export interface Survey extends Report {
  parallel_steps: number;
  /** When to look again even without a signal. */
  deadline_in_ms?: number;
}

/** A report names at most this many steps that the workflow does not know of. */
export const MOST_DUE = 200;
