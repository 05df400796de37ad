import { Argument, InvalidArgumentError, type Command } from 'commander';
import type { BodyOf } from '../client/index.js';
import { stepLine, stepQuestionText } from './remote/describe.js';
import { EXIT } from './remote/exit-codes.js';
import { carryOn, withWaitOption, type FlowFlags } from './remote/flow.js';
import { planArgument, remoteCommand, remotely } from './remote/remote-command.js';

type Action = BodyOf<'/v1/projects/{plan_id}/steps/{step_id}/resolve'>['action'];
type Flags = FlowFlags & { output?: unknown; reason?: string };
const ACTIONS: Action[] = ['retry', 'skip', 'mark_done', 'continue', 'fail'];

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`Give JSON, such as '{"id": 7}'.`);
  }
}

export function resolveCommand(): Command {
  return withWaitOption(remoteCommand('resolve', 'decide about a step that waits for a person'))
    .addArgument(planArgument())
    .argument('<step>', "the step's id")
    .addArgument(new Argument('[action]', 'in a terminal, it is asked for').choices(ACTIONS))
    .option(
      '--output <json>',
      "for mark_done, the step's result; for continue, the input that a server asked for",
      json,
    )
    .option('--reason <text>', 'for the record')
    .action(
      remotely(
        async (remote, id: string, stepId: string, action: Action | undefined, { output, reason, ...flags }: Flags) => {
          const { launchgate, say, canAsk } = remote;
          if (action) return carryOn(remote, await launchgate.resolve(id, stepId, { action, output, reason }), flags);
          const [before, step] = await Promise.all([launchgate.plan(id), launchgate.step(id, stepId)]);
          const actions = before.allowed.resolutions[step.id] ?? [];
          if (actions.length === 0)
            throw new Error(
              step.needs_person
                ? `It takes an ${step.status === 'waiting' ? 'approver' : 'operator'} to decide about this step.`
                : `This step waits for nobody: its status is ${step.status}.`,
            );
          if (!canAsk) throw new Error(`Say what to do: ${actions.join(', ')}.`);
          say([stepLine(step), stepQuestionText(step)].join('\n'));
          const plan = await (await import('./remote/decide-step.js')).decideStep(launchgate, before, step, reason);
          return plan ? carryOn(remote, plan, flags) : EXIT.needsPerson;
        },
      ),
    );
}

export function resumeCommand(): Command {
  return withWaitOption(remoteCommand('resume', 'go on with a run whose workflow was terminated'))
    .addArgument(planArgument())
    .option('--reason <text>', 'for the record')
    .action(
      remotely(async (remote, id: string, flags: Flags) =>
        carryOn(remote, await remote.launchgate.resume(id, flags.reason), flags),
      ),
    );
}
