import { isConfirm } from '../domain/manifest/manifest.js';
import { isSecret } from '../domain/expressions/markers.js';
import type { OpenQuestion } from '../domain/intake/answers.js';
import { textOf } from '../domain/json.js';
import { MASK } from '../domain/run/mask.js';
import type { PlanStatus } from '../domain/run/states.js';
import { clipped, counted, labelOf, listed } from '../domain/wording.js';
import type { PlanView } from '../plans/plan-view.schema.js';
import { CANCEL, commandsFor } from './commands.js';
import type { MessageRow } from './session.rows.js';
import type { MessageView } from './session.schema.js';

const MOST_CAPSULES = 12;
const MOST_TROUBLES = 8;

const OUTCOMES: Record<PlanStatus, (plan: PlanView) => string[]> = {
  intake: () => ['The plan has open questions.'],
  review: awaitingApproval,
  approved: () => ['The plan is approved, and is about to run.'],
  executing: () => ['The plan is running.'],
  needs_attention: (plan) => ['The plan waits for a person.', ...troubleIn(plan), `Decide at ${plan.url}`],
  completed: resultOf,
  failed: (plan) => ['That did not work.', ...troubleIn(plan)],
  cancelled: () => ['The plan was cancelled.'],
  rejected: () => ['The plan was rejected.'],
  expired: () => ['The plan expired before it was approved.'],
  undone: () => ['The plan was undone.'],
};

/** A message keeps the question that it was asked back. The latest message of a plan also shows where that plan is now. */
export function messageViewOf(message: MessageRow, plan: PlanView, isLatest: boolean): MessageView {
  const { seq, text, notice, question, created_at } = message;
  const { plan_id, capsule, status, digest } = plan;
  const isAsking = question !== null && (status === 'intake' || capsule === null);
  const showsOutcome = isLatest && !isAsking;
  const parts = [
    notice,
    question && wordingOf(question, capsule === null),
    showsOutcome && OUTCOMES[status](plan).join('\n'),
  ];
  const steps = showsOutcome ? plan.steps : [];
  const outputs = showsOutcome ? plan.outputs : {};
  return {
    seq,
    text,
    reply: parts.filter(Boolean).join('\n\n') || `A plan was made: ${plan.objective}`,
    question,
    quick_replies: isLatest ? quickRepliesTo(plan, question) : [],
    plan_id,
    capsule,
    status,
    digest,
    tool_calls: steps.map(({ id, title, tool, status, result }) => {
      return { id, title, tool, status, audit_id: result?.audit_id ?? null, error: result?.error ?? null };
    }),
    outputs,
    created_at: created_at.toISOString(),
  };
}

function quickRepliesTo({ status, capsule, outputs }: PlanView, question: OpenQuestion | null): string[] {
  if (status === 'intake' && question) {
    // A capsule is offered by its title, as the reply lists it.
    const offered = capsule === null ? titlesIn(question) : question.quick_replies;
    return [...new Set([...offered, ...commandsFor(question)])];
  }
  return status === 'review' ? [CANCEL] : [outputs.quick_replies].flat().filter((each) => typeof each === 'string');
}

function titlesIn({ options = [] }: OpenQuestion): string[] {
  return options.slice(0, MOST_CAPSULES).map(({ label }) => label);
}

function wordingOf(question: OpenQuestion, fitsNothing: boolean): string {
  const { prompt, help, options, default: offered } = question;
  if (fitsNothing) {
    return [
      'I cannot tell what you want done. Say it in other words, or name one of these:',
      ...titlesIn(question).map((title) => `- ${title}`),
      ...(help ? [help] : []),
    ].join('\n');
  }
  const choices = options && `Choose from: ${listed(options.map(({ value }) => textOf(value)))}.`;
  const usual = offered !== null && `The default is ${[offered].flat().map(textOf).join(', ') || 'none'}.`;
  return [prompt, help, choices, usual].filter(Boolean).join('\n');
}

function awaitingApproval({ objective, approval, problems, steps, risks, url }: PlanView): string[] {
  if (approval.denied) return [`Policy denies this plan: ${approval.reasons.join('; ')}`];
  if (problems.length > 0) return ['The plan cannot run as it is:', ...problems.map(({ message }) => `- ${message}`)];
  const tools = [
    ...new Set(steps.flatMap((step) => (step.status === 'skipped' || isConfirm(step) ? [] : [step.tool]))),
  ];
  return [
    `The plan is ready, and waits for ${counted(Math.max(approval.required - approval.given.length, 1), 'approval')}: ${objective}`,
    ...(tools.length > 0 ? [`It calls ${listed(tools)}.`] : []),
    ...risks.map((risk) => `Risk: ${risk}`),
    `No message approves it. Read and approve it at ${url}`,
  ];
}

/** The capsule's own words, where it has an output named `reply`. */
function resultOf(plan: PlanView): string[] {
  const { reply, quick_replies, ...others } = plan.outputs;
  if (typeof reply === 'string' && reply.trim() !== '') return [reply.trim()];
  const shown = Object.entries(others).flatMap(([name, value]) =>
    value === null ? [] : [`${labelOf(name)}: ${isSecret(value) ? MASK : clipped(textOf(value), 500)}`],
  );
  return [`Done: ${plan.objective}`, ...shown, ...troubleIn(plan)];
}

function troubleIn({ steps }: PlanView): string[] {
  return steps
    .filter(({ needs_person, result }) => needs_person || result?.error)
    .slice(0, MOST_TROUBLES)
    .map(({ title, status, result, question }) => {
      const asked = status === 'waiting' ? question?.prompt : undefined;
      return `${title}: ${asked ?? result?.error?.message ?? status}`;
    });
}
