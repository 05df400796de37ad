import type { Command } from 'commander';
import type { Plan } from '../client/index.js';
import { headOf, isBlocked } from './remote/describe.js';
import { conclude } from './remote/flow.js';
import { isMoving, LiveRun } from './remote/live.js';
import { planArgument, remoteCommand, remotely } from './remote/remote-command.js';

export function watchCommand(): Command {
  return remoteCommand('watch', 'follow a plan through its approval and its run')
    .addArgument(planArgument())
    .option('--to-the-end', 'also wait while it needs a person')
    .action(
      remotely(async (remote, id: string, { toTheEnd }: { toTheEnd?: boolean }) => {
        const plan = await remote.launchgate.plan(id);
        remote.say(`${headOf(plan)}\n`);
        const goesOn = (now: Plan): boolean =>
          isMoving(now) ||
          (toTheEnd
            ? ['intake', 'review', 'needs_attention'].includes(now.status)
            : now.status === 'review' && !isBlocked(now));
        return conclude(remote, await new LiveRun(remote).follow(plan, goesOn));
      }),
    );
}
