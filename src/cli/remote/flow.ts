import type { Command } from 'commander';
import { answerOf, Refused, type Plan, type Step } from '../../client/index.js';
import { counted } from '../../domain/wording.js';
import {
  headOf,
  holdLines,
  isBlocked,
  nextSteps,
  outputLines,
  previewText,
  questionsText,
  section,
  statusText,
  stepQuestionText,
} from './describe.js';
import { EXIT, EXIT_AT } from './exit-codes.js';
import { isMoving, LiveRun } from './live.js';
import type { Remote } from './remote-command.js';
import { block, oneLine, styled } from './text.js';

export interface FlowFlags {
  approve?: boolean;
  wait: boolean;
  comment?: string;
  /** This person's approval is in, so a plan that is still in review waits for others. */
  hasApproved?: boolean;
}

export const withWaitOption = (command: Command): Command => command.option('--no-wait', 'do not follow the run');

export function withFlowOptions(command: Command): Command {
  return withWaitOption(command.option('--approve', 'approve it as it is printed, without asking'));
}

/**
 * Carries a plan as far as this person can take it: questions, review, approval and the run. Returns the exit code.
 * It never goes back from the run to a review, so `--approve` cannot pass an amendment that someone drafts meanwhile.
 */
export async function carryOn(remote: Remote, start: Plan, flags: FlowFlags): Promise<number> {
  const draft = new Draft(remote, flags);
  let plan = start;
  for (let next: Plan | undefined = plan; next; next = await draft.advance(plan)) plan = next;
  if (flags.wait && plan.run && plan.status !== 'intake' && plan.status !== 'review') plan = await attend(remote, plan);
  return conclude(remote, plan, draft.printedDigest);
}

/** `printedDigest` is that of the calls that this command has printed, if it has. */
export async function conclude(
  { launchgate, say, result }: Remote,
  plan: Plan,
  printedDigest?: string,
): Promise<number> {
  const { status, plan_id, approval } = plan;
  if (status === 'intake') say(questionsText(plan.questions));
  const files = plan.run
    ? (await answerOf(launchgate.http.GET('/v1/projects/{plan_id}/artifacts', { params: { path: { plan_id } } }))).items
    : [];
  const given =
    status === 'review' ? `, with ${approval.given.length} of ${counted(approval.required, 'approval')}` : '';
  const lines = [
    '',
    `Status: ${statusText(status)}${given}.`,
    ...holdLines(plan),
    ...section('Outputs', outputLines(plan)),
    ...section(
      'Files',
      files.map(({ name, number }) => `  ${oneLine(name)}: launchgate download ${plan_id} ${number}`),
    ),
    ...nextSteps(plan, printedDigest),
  ];
  say(lines.join('\n'));
  result(plan);
  return isBlocked(plan) ? EXIT.refused : EXIT_AT[status];
}

class Draft {
  printedDigest?: string;
  private hasApproved: boolean;

  constructor(
    private readonly remote: Remote,
    private readonly flags: FlowFlags,
  ) {
    this.hasApproved = flags.hasApproved ?? false;
  }

  /** The plan one stage further; undefined where it stays as it is. */
  async advance(plan: Plan): Promise<Plan | undefined> {
    const { launchgate, canAsk } = this.remote;
    if (plan.status === 'review') return this.hasApproved ? undefined : this.review(plan);
    if (!canAsk || !plan.next_question || !plan.allowed.actions.includes('intake')) return undefined;
    return (await import('./wizard.js')).askOpenQuestions(launchgate, plan);
  }

  private async review(plan: Plan): Promise<Plan | undefined> {
    const { launchgate, say, canAsk } = this.remote;
    const { plan_id } = plan;
    const preview = await launchgate.preview(plan_id, { whole: true });
    // The answers that are printed must be those of the digest that is approved.
    if (preview.digest !== plan.digest) return this.changed(plan_id);
    say(`\n${headOf(plan)}\n${previewText(preview, plan)}\n`);
    this.printedDigest = preview.digest;
    const choice = this.flags.approve ? 'approve' : canAsk ? await this.askAbout(plan) : 'leave';
    if (choice === 'leave') return undefined;
    if (choice === 'cancel' || choice === 'reject') return launchgate[choice](plan_id);
    if (choice === 'change')
      return (await import('./wizard.js')).changeAnswer(plan, (answers) => launchgate.answer(plan_id, { answers }));
    try {
      const approved = await launchgate.approve(plan_id, { digest: preview.digest, comment: this.flags.comment });
      this.hasApproved = true;
      return approved;
    } catch (error) {
      if (!(error instanceof Refused) || error.code !== 'stale_digest' || this.flags.approve) throw error;
      return this.changed(plan_id);
    }
  }

  private changed(planId: string): Promise<Plan> {
    if (this.flags.approve) throw new Error('The plan has changed meanwhile, so it was not approved. Read it again.');
    this.remote.say('The plan has changed meanwhile. This is what it is now:');
    return this.remote.launchgate.plan(planId);
  }

  private async askAbout(plan: Plan): Promise<'leave' | 'approve' | 'change' | 'cancel' | 'reject'> {
    const { actions, approval_refusal: refusal } = plan.allowed;
    if (refusal && refusal.code !== 'not_ready') this.remote.say(styled('yellow', block(refusal.message, '')));
    if (actions.length === 0) return 'leave';
    return (await import('./prompts.js')).choose('What now?', {
      leave: 'Leave it for later, or for someone else',
      approve: actions.includes('approve') && 'Approve it',
      change: actions.includes('intake') && plan.answered_questions.length > 0 && 'Change an answer',
      cancel: actions.includes('cancel') && 'Withdraw it',
      reject: actions.includes('reject') && 'Reject it',
    });
  }
}

/** Follows the run, and puts to this person each step that they can decide, once, until nothing else can happen. */
async function attend(remote: Remote, start: Plan): Promise<Plan> {
  const { launchgate, say, canAsk } = remote;
  const live = new LiveRun(remote);
  const passed = new Set<string>();
  const keyOf = ({ id, attempts, question }: Step): string => `${id} ${attempts} ${question?.hash}`;
  const openIn = ({ steps }: Plan): Step[] => steps.filter((step) => step.needs_person && !passed.has(keyOf(step)));
  const mineIn = (plan: Plan): Step | undefined =>
    canAsk ? openIn(plan).find(({ id }) => plan.allowed.resolutions[id]?.length) : undefined;
  for (;;) {
    const plan = await live.follow(start, (now) => isMoving(now) && !mineIn(now));
    const mine = mineIn(plan);
    if (!mine) {
      for (const step of openIn(plan).slice(0, 10)) if (step.status === 'waiting') say(stepQuestionText(step));
      return plan;
    }
    // Read by itself, because the view of a large plan leaves questions out.
    const step = await launchgate.step(plan.plan_id, mine.id);
    if (step.status === 'waiting') say(stepQuestionText(step));
    const decided = await (await import('./decide-step.js')).decideStep(launchgate, plan, step);
    // It was left, or the decision takes more people.
    if (!decided || decided.steps.some(({ id, needs_person }) => id === mine.id && needs_person))
      passed.add(keyOf(mine));
  }
}
