import type { Launchgate, Plan, Step } from '../../client/index.js';
import { askText, choose, complain } from './prompts.js';
import { oneLine } from './text.js';

type Action = Plan['allowed']['resolutions'][string][number];

/** Asks what is to become of a step that has just been shown. Undefined if the person leaves it. */
export async function decideStep(
  launchgate: Launchgate,
  { plan_id, allowed }: Plan,
  step: Step,
  reason?: string,
): Promise<Plan | undefined> {
  const isQuestion = step.status === 'waiting';
  const labels: Record<Action, string> = {
    continue: step.question?.kind === 'input' ? 'Answer it' : 'Agree, and go on',
    retry: step.status === 'unknown' ? 'Call it again: I have checked that it took no effect' : 'Try it again',
    mark_done: 'Mark it as done',
    skip: 'Skip it',
    fail: 'Fail it',
  };
  const action = await choose<Action | 'leave'>(oneLine(`What about ${step.id}?`), {
    leave: 'Leave it for now',
    ...Object.fromEntries((allowed.resolutions[step.id] ?? []).map((each) => [each, labels[each]])),
  });
  if (action === 'leave') return undefined;
  const takesOutput = action === 'mark_done' || (action === 'continue' && step.question?.kind === 'input');
  const output = takesOutput
    ? await askJson(action === 'mark_done' ? 'Its result, as JSON (optional)' : 'The answer, as JSON')
    : undefined;
  // Refused if the step has moved on from what was shown.
  const seen = { attempts: step.attempts, question_hash: isQuestion ? step.question?.hash : undefined };
  return launchgate.resolve(plan_id, step.id, { action, output, reason, ...seen });
}

async function askJson(message: string): Promise<unknown> {
  for (let text = ''; ;) {
    text = await askText(message, text);
    try {
      return text.trim() === '' ? undefined : JSON.parse(text);
    } catch {
      complain('That is not JSON. Write it like {"name": "value"}.');
    }
  }
}
