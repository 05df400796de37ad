import { Option, type Command } from 'commander';
import { answerOf, itemsOf, type PlanEvent } from '../client/index.js';
import { headOf, previewText, section, stepLine, stepQuestionText } from './remote/describe.js';
import { conclude } from './remote/flow.js';
import { planArgument, remoteCommand, remotely, type Remote } from './remote/remote-command.js';
import { block, heading, oneLine, table } from './remote/text.js';

const PARTS = ['manifest', 'events', 'receipt'] as const;
type Flags = Partial<Record<(typeof PARTS)[number], boolean>>;

export function showCommand(): Command {
  const part = (name: (typeof PARTS)[number], description: string): Option =>
    new Option(`--${name}`, description).conflicts(PARTS.filter((other) => other !== name));
  return remoteCommand('show', 'show a plan, or one of its steps')
    .addArgument(planArgument())
    .argument('[step]', "a step's id")
    .addOption(part('manifest', 'every call in full, as JSON'))
    .addOption(part('events', "the plan's record"))
    .addOption(part('receipt', 'the signed receipt, as JSON'))
    .action(
      remotely(async (remote, id: string, step: string | undefined, { manifest, events, receipt }: Flags) => {
        if (step) return showStep(remote, id, step);
        if (events) return showEvents(remote, id);
        if (!manifest && !receipt) return showPlan(remote, id);
        const { launchgate } = remote;
        const document = manifest
          ? (await launchgate.preview(id)).manifest
          : await answerOf(
              launchgate.http.GET('/v1/projects/{plan_id}/receipt', { params: { path: { plan_id: id } } }),
            );
        // Its escapes are JSON's own, so the document reads back the same.
        process.stdout.write(`${block(document, '')}\n`);
      }),
    );
}

async function showPlan(remote: Remote, id: string): Promise<void> {
  const { launchgate, say } = remote;
  const plan = await launchgate.plan(id);
  say(headOf(plan));
  const preview = plan.status === 'review' ? await launchgate.preview(id, { whole: true }) : undefined;
  if (preview) say(previewText(preview, plan));
  else if (plan.status !== 'intake') {
    const lines = plan.steps.flatMap((step) => [
      stepLine(step),
      ...(step.status === 'waiting' ? [stepQuestionText(step)] : []),
    ]);
    say(section('Steps', lines).join('\n'));
  }
  await conclude(remote, plan, preview?.digest);
}

async function showStep({ launchgate, say, result }: Remote, id: string, stepId: string): Promise<void> {
  const step = await launchgate.step(id, stepId);
  const payload = step.result?.payload ?? undefined;
  const lines = [
    stepLine(step),
    ...section('Asks', step.question ? [stepQuestionText(step)] : []),
    ...section('Progress', step.progress?.lines.map((line) => block(line)) ?? []),
    ...section('Result', payload === undefined ? [] : [block(payload)]),
  ];
  say(lines.join('\n'));
  result(step);
}

async function showEvents({ launchgate: { http }, say, result }: Remote, plan_id: string): Promise<void> {
  const events: PlanEvent[] = [];
  const read = (cursor?: string) =>
    http.GET('/v1/projects/{plan_id}/events', { params: { path: { plan_id }, query: { cursor, limit: 1000 } } });
  for await (const event of itemsOf(read)) events.push(event);
  const rows = events.map(({ seq, at, actor, type, data }) => [
    String(seq),
    at,
    oneLine(actor),
    type,
    oneLine(data.step_id ?? data.module ?? data.reason ?? ''),
  ]);
  say(table([heading('SEQ', 'AT', 'ACTOR', 'TYPE', 'ABOUT'), ...rows]));
  result({ items: events, next_cursor: null });
}
