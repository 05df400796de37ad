import { McpServer } from '@modelcontextprotocol/server';
import { Launchgate, type LaunchgateOptions } from '../client/index.js';
import { listCapsules, listTools } from './tools/discover.js';
import { amendPlan, answerQuestions, submitRequest, submitSteps, withdrawPlan } from './tools/draft.js';
import { followRun, getStep, listPlans, previewPlan } from './tools/observe.js';

/** None approves, resolves or reveals a secret. */
const TOOLS = [
  listCapsules,
  listTools,
  submitRequest,
  submitSteps,
  answerQuestions,
  previewPlan,
  followRun,
  getStep,
  listPlans,
  amendPlan,
  withdrawPlan,
];

const INSTRUCTIONS = `Launchgate acts on real systems for you, once a person has approved exactly what will run.
Use submit_request for what a capsule does (list_capsules), or submit_steps for calls of your own (list_tools).
Each answer's "next" says what to do. You cannot approve: give the plan's url to a person, then call follow_run.`;

/**
 * Launchgate for an agent. Whatever roles the key has, it is used only as a requester's. At `ending`, a tool that waits
 * answers with what it has.
 */
export function createAgentServer(
  version: string,
  locate: () => Promise<Omit<LaunchgateOptions, 'role'>>,
  ending?: AbortSignal,
): McpServer {
  const server = new McpServer({ name: 'launchgate', title: 'Launchgate', version }, { instructions: INSTRUCTIONS });
  const connect = async (): Promise<Launchgate> => new Launchgate({ ...(await locate()), role: 'requester' });
  for (const register of TOOLS) register(server, connect, ending);
  return server;
}
