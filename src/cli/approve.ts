import type { Command } from 'commander';
import { carryOn, withWaitOption, type FlowFlags } from './remote/flow.js';
import { planArgument, remoteCommand, remotely } from './remote/remote-command.js';

export function approveCommand(): Command {
  return withWaitOption(remoteCommand('approve', 'read what a plan will run, and approve it'))
    .addArgument(planArgument())
    .option('--digest <digest>', 'approve the plan only if it still has this digest, without asking')
    .option('-y, --yes', 'approve it as it is printed, without asking')
    .option('--comment <text>', 'for the record')
    .action(
      remotely(
        async (remote, id: string, { digest, yes, ...flags }: FlowFlags & { digest?: string; yes?: boolean }) => {
          const { launchgate } = remote;
          if (digest)
            return carryOn(remote, await launchgate.approve(id, { digest, comment: flags.comment }), {
              ...flags,
              hasApproved: true,
            });
          if (!yes && !remote.canAsk)
            throw new Error('Nobody can be asked here. Give --digest with the digest that you reviewed, or --yes.');
          const plan = await launchgate.plan(id);
          if (plan.status !== 'review')
            throw new Error(`Only a plan in review can be approved, and this one's status is ${plan.status}.`);
          return carryOn(remote, plan, { ...flags, approve: yes });
        },
      ),
    );
}
