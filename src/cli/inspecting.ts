import { resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import type { Inspection } from '../app/list-tools.js';
import { withServingOptions, type ServingFlags } from './serving.js';

export interface InspectingFlags extends ServingFlags {
  tenant?: string;
  taskQueue?: string[];
  wait: number;
  json?: boolean;
}

/** For the commands that look at the servers from this machine. */
export function withInspectingOptions(command: Command): Command {
  return withServingOptions(command)
    .option('--tenant <name>', "only this tenant's servers")
    .option(
      '--task-queue <name>',
      "connect to this queue's servers from here, in place of reading what its workers published",
      (queue, queues: string[] = []) => [...queues, queue],
    )
    .option('--wait <seconds>', 'how long a server may take to answer', secondsIn, 20)
    .option('--json', 'print JSON');
}

export function inspectionOf({ config, dataDir, tenant, taskQueue = [], wait }: InspectingFlags): Inspection {
  return {
    configFile: config,
    dataDir: resolve(dataDir),
    env: process.env,
    tenant,
    taskQueues: taskQueue,
    patienceMs: wait * 1000,
  };
}

function secondsIn(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 600))
    throw new InvalidArgumentError('Give a number of seconds, up to 600.');
  return Number(text);
}
