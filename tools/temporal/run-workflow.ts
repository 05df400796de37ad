import {
  Client,
  Connection,
  isGrpcServiceError,
  NamespaceNotFoundError,
  WorkflowExecutionAlreadyStartedError,
  WorkflowFailedError,
  type WorkflowHandle,
} from '@temporalio/client';
import { AnswerLost, NeverSent, reasonOf } from '../call-failures.js';
import type { ToolCall } from '../tool-call.js';
import type { Place } from './settings.js';

const PROGRESS_MS = 5000;
/** gRPC's codes for a request that was read and refused: invalid, not found, not allowed, not now, not signed in. */
const REFUSED = [3, 5, 7, 9, 16];
const EXHAUSTED = 8;

export interface WorkflowCall extends Place {
  type: string;
  taskQueue: string;
  id: string;
  args: unknown[];
}

/** Starts the workflow unless its id has been used, and waits for its end. It never signals, cancels or restarts one. */
export async function runWorkflow(workflow: WorkflowCall, call: ToolCall): Promise<unknown> {
  const { address, access } = workflow;
  const connection = await Connection.connect({ address, ...access }).catch((error: unknown) => {
    throw new NeverSent(`cannot connect to Temporal at ${address}: ${reasonOf(error)}`);
  });
  try {
    const client = new Client({ connection, namespace: workflow.namespace });
    return await connection.withAbortSignal(call.signal, async () => {
      await start(client, workflow, call);
      return await awaitResult(client.workflow.getHandle(workflow.id), call);
    });
  } finally {
    await connection.close();
  }
}

async function start(client: Client, { type, taskQueue, id, args }: WorkflowCall, call: ToolCall): Promise<void> {
  try {
    await client.workflow.start(type, {
      workflowId: id,
      taskQueue,
      args,
      // Even a workflow that failed has done part of its work.
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
      memo: { launchgate: { tenant: call.tenant, plan_id: call.planId, step_id: call.stepId } },
    });
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return;
    const { cause } = error as Error;
    const code = isGrpcServiceError(cause) ? Number(cause.code) : 0;
    const message = `Temporal did not start ${type}: ${reasonOf(error)}`;
    if (error instanceof NamespaceNotFoundError || REFUSED.includes(code)) throw new Error(message, { cause: error });
    if (code === EXHAUSTED) throw new NeverSent(message);
    throw new AnswerLost(`Temporal did not say whether it started the workflow ${id}: ${reasonOf(error)}`);
  }
}

async function awaitResult(handle: WorkflowHandle, call: ToolCall): Promise<unknown> {
  const name = `Workflow ${handle.workflowId}`;
  call.progress(`${name} is running`);
  const timer = setInterval(() => {
    describeWork(handle).then(
      (work) => call.progress(`${name} ${work}`),
      () => call.progress(`${name}: Temporal does not answer`),
    );
  }, PROGRESS_MS);
  try {
    return await handle.result();
  } catch (error) {
    if (!(error instanceof WorkflowFailedError))
      throw new AnswerLost(`${name} was not seen to end: ${reasonOf(error)}`);
    throw new Error(
      `${name} failed: ${reasonOf(error)}. A retry reads the same end; amend the plan to start another.`,
      {
        cause: error,
      },
    );
  } finally {
    clearInterval(timer);
  }
}

async function describeWork(handle: WorkflowHandle): Promise<string> {
  const { historyLength, taskQueue, raw } = await handle.describe();
  // A history of two events is a start and a first task that nobody has taken.
  if (historyLength <= 2) return `waits for a worker on the task queue ${taskQueue}`;
  const activities = (raw.pendingActivities ?? []).map(
    ({ activityType, attempt }) => `${activityType?.name}${attempt && attempt > 1 ? ` (attempt ${attempt})` : ''}`,
  );
  return `is running${activities.length > 0 ? ` ${activities.slice(0, 5).join(', ')}` : ''}`;
}
