import type { Command } from 'commander';
import { answersOf, withAnswerOptions, type AnswerFlags } from './remote/answer-flags.js';
import { carryOn, withFlowOptions, type FlowFlags } from './remote/flow.js';
import { planArgument, remoteCommand, remotely } from './remote/remote-command.js';

export function answerCommand(): Command {
  return withFlowOptions(withAnswerOptions(remoteCommand('answer', 'go on with a plan that is not approved yet')))
    .addArgument(planArgument())
    .action(
      remotely(async (remote, id: string, flags: AnswerFlags & FlowFlags) =>
        carryOn(remote, await remote.launchgate.answer(id, await answersOf(flags)), flags),
      ),
    );
}

export function amendCommand(): Command {
  return withFlowOptions(
    withAnswerOptions(remoteCommand('amend', 'change a plan that has run; only the difference runs')),
  )
    .addArgument(planArgument())
    .option('--upgrade', "take today's capsule file")
    .option('--reason <text>', 'for the record')
    .action(
      remotely(async (remote, id: string, flags: AnswerFlags & FlowFlags & { upgrade?: boolean; reason?: string }) => {
        const { launchgate } = remote;
        const body = { ...(await answersOf(flags)), upgrade: flags.upgrade, reason: flags.reason };
        const before = remote.canAsk && !body.answers && !body.upgrade ? await launchgate.plan(id) : undefined;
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
