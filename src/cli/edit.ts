import type { Command } from 'commander';
import type { BodyOf } from '../client/index.js';
import { answersOf, withAnswerOptions, type AnswerFlags } from './remote/answer-flags.js';
import { carryOn, withFlowOptions, type FlowFlags } from './remote/flow.js';
import { planArgument, remoteCommand, remotely } from './remote/remote-command.js';

type EditFlags = AnswerFlags & FlowFlags & { refreshLookups?: boolean };

function editCommand(name: string, description: string): Command {
  return withFlowOptions(withAnswerOptions(remoteCommand(name, description)))
    .addArgument(planArgument())
    .option('--refresh-lookups', 'make every lookup again');
}

const editOf = async (flags: EditFlags): Promise<BodyOf<'/v1/projects/{plan_id}/intake'>> => ({
  ...(await answersOf(flags)),
  refresh_lookups: flags.refreshLookups,
});

export function answerCommand(): Command {
  return editCommand('answer', 'go on with a plan that is not approved yet').action(
    remotely(async (remote, id: string, flags: EditFlags) =>
      carryOn(remote, await remote.launchgate.answer(id, await editOf(flags)), flags),
    ),
  );
}

export function amendCommand(): Command {
  return editCommand('amend', 'change a plan that has run; only the difference runs')
    .option('--upgrade', "take today's capsule file")
    .option('--reason <text>', 'for the record')
    .action(
      remotely(async (remote, id: string, flags: EditFlags & { upgrade?: boolean; reason?: string }) => {
        const { launchgate } = remote;
        const body = { ...(await editOf(flags)), upgrade: flags.upgrade, reason: flags.reason };
        const before =
          remote.canAsk && !body.answers && !body.upgrade && !body.refresh_lookups
            ? await launchgate.plan(id)
            : undefined;
        const plan = before?.answered_questions.length
          ? await (
              await import('./remote/wizard.js')
            ).changeAnswer(before, (answers) => launchgate.amend(id, { ...body, answers }))
          : await launchgate.amend(id, body);
        return carryOn(remote, plan, flags);
      }),
    );
}

export function undoCommand(): Command {
  return withFlowOptions(remoteCommand('undo', 'take back what a plan did, once that is approved'))
    .addArgument(planArgument())
    .option('--reason <text>', 'for the record')
    .action(
      remotely(async (remote, id: string, flags: FlowFlags & { reason?: string }) =>
        carryOn(remote, await remote.launchgate.undo(id, flags.reason), flags),
      ),
    );
}
