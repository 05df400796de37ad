import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import type { BodyOf } from '../client/index.js';
import { stepLine, stepQuestionText } from './remote/describe.js';
import { EXIT } from './remote/exit-codes.js';
import { carryOn, conclude, withWaitOption, type FlowFlags } from './remote/flow.js';
import { planArgument, remoteCommand, remotely } from './remote/remote-command.js';

type Action = BodyOf<'/v1/projects/{plan_id}/steps/{step_id}/resolve'>['action'];
type Flags = FlowFlags & { output?: unknown; reason?: string };
type Resuming = BodyOf<'/v1/projects/{plan_id}/resume'>;
type Done = NonNullable<Resuming['done']>;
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

/** `<step>` or `<step>=<json>`. An item of a for_each can put `=` in a step's id, so the first that JSON follows counts. */
function doneStep(text: string, earlier: Done = []): Done {
  const [, step_id = text, output] = /^(.+?)=(\s*[{["].*)$/s.exec(text) ?? [];
  return [...earlier, { step_id, output: output === undefined ? undefined : json(output) }];
}

export function resumeCommand(): Command {
  const about = 'go on with a run whose workflow was terminated, or with a plan that is held after a restore';
  const verdicts =
    "for a held plan's other steps. check (default): each is reconciled or becomes unknown; not_run: they are called; done: none that writes is called";
  return withWaitOption(remoteCommand('resume', about))
    .addArgument(planArgument())
    .option('--done <step[=json]>', 'a step of a held plan that has run, and its result; give it for each', doneStep)
    .addOption(new Option('--others <verdict>', verdicts).choices(['check', 'not_run', 'done']))
    .option('--reason <text>', 'for the record')
    .action(
      remotely(async (remote, id: string, { reason, done, others, ...flags }: FlowFlags & Resuming) => {
        const plan = await remote.launchgate.resume(id, reason, { done, others });
        const isDraft = plan.status === 'intake' || plan.status === 'review';
        return plan.hold || isDraft ? conclude(remote, plan) : carryOn(remote, plan, flags);
      }),
    );
}
