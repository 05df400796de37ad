import type { Plan, PlanStatus, Preview, Question, Step } from '../../client/index.js';
import { isSecret } from '../../domain/expressions/markers.js';
import type { Json } from '../../domain/json.js';
import { counted } from '../../domain/wording.js';
import { block, localTime, oneLine, shellWord, styled, table, type Style } from './text.js';

const LOOKS: Partial<Record<PlanStatus | Step['status'], [mark: string, style: Style]>> = {
  completed: ['✓', 'green'],
  undone: ['↩', 'green'],
  running: ['▸', 'cyan'],
  executing: ['▸', 'cyan'],
  review: ['?', 'yellow'],
  waiting: ['?', 'yellow'],
  needs_attention: ['?', 'yellow'],
  unknown: ['?', 'red'],
  failed: ['✗', 'red'],
};
const lookOf = (status: keyof typeof LOOKS): [string, Style] => LOOKS[status] ?? ['·', 'dim'];
const STYLE_OF_MARK: Partial<Record<string, Style>> = {
  '+': 'green',
  '-': 'red',
  '?': 'red',
  '<': 'yellow',
  '=': 'cyan',
};

export const statusText = (status: keyof typeof LOOKS): string => styled(lookOf(status)[1], status);

export function section(title: string, lines: readonly string[], style: Style = 'bold'): string[] {
  return lines.length > 0 ? ['', styled(style, title), ...lines] : [];
}

export const bullets = (texts: readonly string[]): string[] => texts.map((text) => `  - ${oneLine(text)}`);
const valueText = (value: unknown): string => (isSecret(value as Json) ? styled('dim', '<secret>') : oneLine(value));

export function headOf({ objective, plan_id, capsule, requester, status, answers }: Plan): string {
  const rows = Object.entries(answers).map(([id, { value, source }]) => [
    id,
    valueText(value),
    styled('dim', source === 'user' ? '' : `(${source})`),
  ]);
  const about = [`plan ${plan_id}`, capsule ?? 'no capsule yet', `asked by ${oneLine(requester)}`].join(' · ');
  const lines = [`${styled('bold', oneLine(objective))}  ${statusText(status)}`, styled('dim', about)];
  return [...lines, ...section('Answers', rows.length > 0 ? [table(rows, '  ')] : [])].join('\n');
}

export function questionsText(questions: readonly Question[]): string {
  const rows = questions.map(({ question_id, prompt, type, quick_replies }) => [
    question_id,
    oneLine(prompt),
    styled('dim', oneLine(quick_replies.join(' | ') || type)),
  ]);
  return section('Open questions', [table(rows, '  ')]).join('\n');
}

/** The service's own summary, which is what an approver must read, and what stands around it. */
export function previewText({ summary, risks, warnings, problems, estimate, digest }: Preview, plan: Plan): string {
  const calls = summary.split('\n').map((line) => {
    const style = STYLE_OF_MARK[/^ {2}(\S) /.exec(line)?.[1] ?? ''];
    return style ? styled(style, line) : /^\S.*:$/.test(line) ? styled('bold', line) : line;
  });
  const choices = plan.tool_suggestions.filter(({ alternatives }) => alternatives.length > 0);
  const figures = [
    counted(estimate.steps, 'step'),
    estimate.cost > 0 && `cost ${estimate.cost}`,
    estimate.tokens > 0 && `${estimate.tokens} tokens`,
    estimate.duration_s !== null &&
      `${estimate.untimed_tools.length > 0 ? 'at least' : 'about'} ${Math.ceil(estimate.duration_s)} s`,
  ];
  return [
    '',
    ...calls,
    ...section(
      'Tool choices',
      bullets(choices.map(({ type, chosen, reason }) => `${type}: ${chosen ?? 'none'} (${reason})`)),
    ),
    ...section('Risks', bullets(risks), 'yellow'),
    ...section('Warnings', bullets(warnings.map(({ message }) => message)), 'yellow'),
    ...section('Problems, which refuse an approval', bullets(problems.map(({ message }) => message)), 'red'),
    '',
    `${styled('bold', 'Plan:')} ${figures.filter(Boolean).join(', ')}.`,
    styled('dim', `Digest: ${digest}`),
  ].join('\n');
}

export function stepLine({ id, title, status, result, attempts, waits_for, next_try_at }: Step): string {
  const [mark, style] = lookOf(status);
  const wait =
    waits_for && `waits for ${waits_for.replaceAll('_', ' ')}${next_try_at ? `, until ${localTime(next_try_at)}` : ''}`;
  const notes = [id, status !== 'completed' && status, attempts > 1 && `try ${attempts}`, wait]
    .filter(Boolean)
    .join(', ');
  const line = `  ${styled(style, mark)} ${oneLine(title)} ${styled('dim', `(${oneLine(notes)})`)}`;
  return result?.error ? `${line}\n${styled('red', block(result.error.message, '      '))}` : line;
}

export function stepQuestionText({ question }: Step): string {
  if (!question) return '';
  const shown = question.show ?? question.schema;
  return [block(question.prompt, '      '), ...(shown === undefined ? [] : [block(shown, '      │ ')])].join('\n');
}

export function outputLines({ outputs }: Plan): string[] {
  return Object.entries(outputs).flatMap(([name, value]) => {
    if (value === null) return [];
    const isLong = typeof value === 'string' && value.includes('\n');
    return [isLong ? `  ${name}:\n${block(value, '    │ ')}` : `  ${name}: ${valueText(value)}`];
  });
}

export function holdLines({ hold }: Plan): string[] {
  if (!hold) return [];
  const votes =
    hold.resume_votes.length > 0 ? [`This takes more people. So far: ${hold.resume_votes.join(', ')}.`] : [];
  const advice =
    'No step is called until an operator resumes it. `launchgate resume --help` says how to name those that have run.';
  return section(`Held after restore ${hold.restore}`, bullets([hold.reason, advice, ...votes]), 'red');
}

/** It is in review, and nobody can approve it as it is. */
export function isBlocked({ status, problems, approval, allowed }: Plan): boolean {
  const isOverBudget = allowed.approval_refusal?.code === 'budget_exceeded';
  return status === 'review' && (problems.length > 0 || approval.denied || isOverBudget);
}

/** What the plan waits for, as commands to copy. Pasted, none decides about anything that was not printed. */
export function nextSteps(plan: Plan, printedDigest?: string): string[] {
  const { plan_id, status, digest, allowed, steps, run, outputs, url } = plan;
  const commands = [
    (status === 'intake' || isBlocked(plan)) && allowed.actions.includes('intake') && `launchgate answer ${plan_id}`,
    status === 'review' &&
      !isBlocked(plan) &&
      `launchgate approve ${plan_id}${digest === printedDigest ? ` --digest ${digest}` : ''}`,
    ['approved', 'executing'].includes(status) && `launchgate watch ${plan_id}`,
    (run?.state === 'interrupted' || plan.hold) && `launchgate resume ${plan_id}`,
    ...steps
      .filter(({ needs_person }) => needs_person)
      .slice(0, 10)
      .map(({ id }) => `launchgate resolve ${plan_id} ${shellWord(id)}`),
    allowed.actions.includes('amend') &&
      steps.some((step) => step.status === 'failed') &&
      `launchgate amend ${plan_id}`,
    ...Object.entries(outputs).map(
      ([name, value]) => isSecret(value as Json) && `launchgate reveal ${plan_id} ${shellWord(name)}`,
    ),
    url,
  ];
  return section(
    'Next',
    commands.flatMap((command) => (command ? [`  ${oneLine(command)}`] : [])),
  );
}
