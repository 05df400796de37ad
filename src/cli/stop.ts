import type { Command } from 'commander';
import { conclude } from './remote/flow.js';
import { planArgument, remoteCommand, remotely } from './remote/remote-command.js';

function stopCommand(verb: 'reject' | 'cancel', description: string): Command {
  return remoteCommand(verb, description)
    .addArgument(planArgument())
    .option('--reason <text>', 'for the record')
    .action(
      remotely(async (remote, id: string, { reason }: { reason?: string }) => {
        await conclude(remote, await remote.launchgate[verb](id, reason));
      }),
    );
}

export const rejectCommand = (): Command => stopCommand('reject', 'refuse a plan that waits for approval');
export const cancelCommand = (): Command =>
  stopCommand('cancel', 'withdraw a plan, or start nothing further of its run');
