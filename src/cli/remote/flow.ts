import type { Command } from 'commander';
import { answerOf, Refused, type Plan, type Schemas } from '../../client/index.js';
import { counted } from '../../domain/wording.js';
import {
  headOf,
  nextSteps,
  outputLines,
  previewText,
  questionsText,
  section,
  statusText,
  stepQuestionText,
} from './describe.js';
import { EXIT, EXIT_AT } from './exit-codes.js';
import { LiveRun } from './live.js';
import type { Remote } from './remote-command.js';
import { oneLine } from './text.js';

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

/** Carries a plan as far as this person can take it: questions, review, approval and the run. Returns the exit code. */
export async function carryOn(remote: Remote, start: Plan, flags: FlowFlags): Promise<number> {
  const flow = new Flow(remote, flags);
  let plan = start;
  for (let next: Plan | undefined = plan; next; next = await flow.advance(plan)) plan = next;
  return conclude(remote, plan);
}

export async function conclude({ launchgate, say, result }: Remote, plan: Plan): Promise<number> {
  const { status, plan_id, approval, problems } = plan;
  if (status === 'intake') say(questionsText(plan.questions));
  const files = plan.run
    ? (await answerOf(launchgate.http.GET('/v1/projects/{plan_id}/artifacts', { params: { path: { plan_id } } }))).items
    : [];
  const given =
    status === 'review' ? `, with ${approval.given.length} of ${counted(approval.required, 'approval')}` : '';
  const lines = [
    '',
    `Status: ${statusText(status)}${given}.`,
    ...section('Outputs', outputLines(plan)),
    ...section(
      'Files',
      files.map(({ name, number }) => `  ${oneLine(name)}: launchgate download ${plan_id} ${number}`),
    ),
    ...nextSteps(plan),
  ];
  say(lines.join('\n'));
  result(plan);
  return status === 'review' && (problems.length > 0 || approval.denied) ? EXIT.refused : EXIT_AT[status];
}

class Flow {
  private readonly live: LiveRun;
  private hasApproved: boolean;
  private isAtRest = false;

  constructor(
    private readonly remote: Remote,
    private readonly flags: FlowFlags,
  ) {
    this.live = new LiveRun(remote);
    this.hasApproved = flags.hasApproved ?? false;
  }

  /** The plan one stage further; undefined where it stays as it is. */
  async advance(plan: Plan): Promise<Plan | undefined> {
    const { launchgate, canAsk } = this.remote;
    if (plan.status === 'intake')
      return canAsk ? (await import('./wizard.js')).askOpenQuestions(launchgate, plan) : undefined;
    if (plan.status === 'review') return this.hasApproved ? undefined : this.review(plan);
    if (!this.flags.wait || !plan.run) return undefined;
    this.isAtRest = !this.isAtRest;
    return this.isAtRest ? this.live.follow(plan) : this.attend(plan);
  }

  private async review(plan: Plan): Promise<Plan | undefined> {
    const { launchgate, say, canAsk } = this.remote;
    const { plan_id } = plan;
    const preview = await launchgate.preview(plan_id);
    // The answers that are printed must be those of the digest that is approved.
    if (preview.digest !== plan.digest) return launchgate.plan(plan_id);
    say(`\n${headOf(plan)}\n${previewText(preview, plan)}\n`);
    const choice = this.flags.approve ? 'approve' : canAsk ? await this.askAbout(plan) : 'leave';
    if (choice === 'leave') return undefined;
    if (choice === 'cancel') return launchgate.cancel(plan_id);
    if (choice === 'reject') return launchgate.reject(plan_id);
    if (choice === 'change')
      return (await import('./wizard.js')).changeAnswer(plan, (answers) => launchgate.answer(plan_id, { answers }));
    try {
      const approved = await launchgate.approve(plan_id, { digest: preview.digest, comment: this.flags.comment });
      this.hasApproved = true;
      return approved;
    } catch (error) {
      if (!(error instanceof Refused) || error.code !== 'stale_digest' || this.flags.approve) throw error;
      say('The plan has changed meanwhile. This is what it is now:');
      return launchgate.plan(plan_id);
    }
  }

  private async askAbout(plan: Plan): Promise<'leave' | 'approve' | 'change' | 'cancel' | 'reject'> {
    const [{ choose }, { subject, can }] = await Promise.all([import('./prompts.js'), this.me()]);
    const isOwn = plan.requester === subject && can('requester');
    return choose('What now?', {
      leave: 'Leave it for later, or for someone else',
      approve: can('approver') && plan.problems.length === 0 && !plan.approval.denied && 'Approve it',
      change: isOwn && plan.answered_questions.length > 0 && 'Change an answer',
      cancel: isOwn && 'Withdraw it',
      reject: !isOwn && can('approver') && 'Reject it',
    });
  }

  private async attend(plan: Plan): Promise<Plan | undefined> {
    const { launchgate, say, canAsk } = this.remote;
    const held = plan.steps.filter(({ needs_person }) => needs_person);
    const me = canAsk && held.length > 0 ? await this.me() : undefined;
    const mine = held.find(
      ({ status, resolve_votes }) =>
        me?.can(status === 'waiting' ? 'approver' : 'operator') && !resolve_votes.includes(me.subject),
    );
    for (const step of mine ? [] : held.slice(0, 10)) if (step.status === 'waiting') say(stepQuestionText(step));
    if (!mine) return undefined;
    // Read by itself, because the view of a large plan leaves questions out.
    const step = await launchgate.step(plan.plan_id, mine.id);
    if (step.status === 'waiting') say(stepQuestionText(step));
    return (await import('./decide-step.js')).decideStep(launchgate, plan.plan_id, step);
  }

  private async me(): Promise<{ subject: string; can: (role: Schemas['Me']['roles'][number]) => boolean }> {
    const { subject, roles } = await answerOf(this.remote.launchgate.http.GET('/v1/me'));
    return { subject, can: (role) => roles.includes(role) || roles.includes('admin') };
  }
}
