import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Holding, Placed } from '../app/backup/holds.js';
import { answerOf, itemsOf, type PlanSummary } from '../client/index.js';
import { clipped, counted } from '../domain/wording.js';
import { statusText } from './remote/describe.js';
import { EXIT } from './remote/exit-codes.js';
import { remoteCommand, remotely } from './remote/remote-command.js';
import { heading, oneLine, table } from './remote/text.js';
import { withServingOptions, type ServingFlags } from './serving.js';

type LocalFlags = ServingFlags & { revokeKeys?: boolean };
interface ResumeFlags {
  others: 'check' | 'not_run';
  schedules?: boolean;
  reason?: string;
}

export const revokeKeysOption = (): Option =>
  new Option('--revoke-keys', 'revoke every stored key, since one that was revoked after the backup is valid again');

export function placedText({ restore, plans, schedules, keys }: Placed, { revokeKeys }: LocalFlags): string {
  const ofKeys = revokeKeys
    ? 'revoked.'
    : 'valid, among them any that was revoked after the backup: see `launchgate keys list`.';
  return [
    `Restore ${restore}: ${counted(plans, 'plan')} held, and ${counted(schedules, 'schedule')} paused.`,
    ...(keys > 0 ? [`${counted(keys, 'key')} ${ofKeys}`] : []),
    'With the service running, `launchgate holds list` shows the plans, and `launchgate resume` lets one go on.',
    `Only if nothing happened after the backup: launchgate holds lift ${restore} --reason <text>`,
  ].join('\n');
}

const holding = (flags: LocalFlags): Holding => ({ ...flags, dataDir: resolve(flags.dataDir), env: process.env });

function restoreNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give the number that `launchgate holds list` shows.');
  return Number(text);
}

export function holdsCommand(): Command {
  const place = withServingOptions(new Command('place'))
    .description("after a restore by other means, hold the unfinished plans at DATABASE_URL, or else the data folder's")
    .option('--reason <text>', "for the record, such as the backup's time")
    .addOption(revokeKeysOption())
    .action(async (flags: LocalFlags & { reason?: string }) => {
      const { holdAfterRestore } = await import('../app/backup/holds.js');
      console.log(placedText(await holdAfterRestore(flags.reason, holding(flags)), flags));
    });

  const lift = withServingOptions(new Command('lift'))
    .description('after a switchover or an upgrade that lost nothing, let everything go on as it was, in every tenant')
    .argument('<restore>', "the restore's number", restoreNumber)
    .requiredOption('--reason <text>', 'for the record: how you know that nothing was lost')
    .action(async (restore: number, flags: LocalFlags & { reason: string }) => {
      const { lift } = await import('../app/backup/holds.js');
      const { plans, schedules } = await lift(restore, flags.reason, holding(flags));
      console.log(
        `Lifted restore ${restore}: ${counted(plans, 'plan')} released, and ${counted(schedules, 'schedule')} resumed.`,
      );
    });

  const list = remoteCommand('list', 'list the plans that are held').action(
    remotely(async ({ launchgate: { http }, say, result }) => {
      const items: PlanSummary[] = [];
      for await (const plan of itemsOf((cursor) => http.GET('/v1/holds', { params: { query: { cursor } } })))
        items.push(plan);
      result({ items, next_cursor: null });
      if (items.length === 0) return say('No plan is held.');
      const rows = items.map(({ plan_id, status, hold, objective }) => [
        plan_id,
        statusText(status),
        String(hold?.restore),
        oneLine(clipped(objective, 60)),
      ]);
      const reasons = new Set(items.map(({ hold }) => `Restore ${hold?.restore}: ${oneLine(hold?.reason)}`));
      say([table([heading('PLAN', 'STATUS', 'RESTORE', 'OBJECTIVE'), ...rows]), '', ...reasons].join('\n'));
    }),
  );

  const resume = remoteCommand('resume', 'resume every held plan of your tenant')
    .addOption(
      new Option(
        '--others <verdict>',
        'check: a step that may have run is reconciled, or becomes unknown; not_run: it is called',
      )
        .choices(['check', 'not_run'])
        .default('check'),
    )
    .option('--schedules', 'also resume the schedules that a restore paused')
    .option('--reason <text>', 'for the record')
    .action(
      remotely(async ({ launchgate: { http }, say, result }, { others, schedules, reason }: ResumeFlags) => {
        const pages = [];
        let cursor: string | undefined;
        do {
          const page = await answerOf(http.POST('/v1/holds/resume', { body: { others, schedules, reason, cursor } }));
          pages.push(page);
          cursor = page.next_cursor ?? undefined;
        } while (cursor);
        const [resumed, refused] = [pages.flatMap((page) => page.resumed), pages.flatMap((page) => page.refused)];
        const count = pages.reduce((sum, page) => sum + page.schedules, 0);
        result({ resumed, refused, schedules: count });
        say(`Resumed ${counted(resumed.length, 'plan')} and ${counted(count, 'schedule')}.`);
        for (const { plan_id, detail } of refused) say(`${plan_id} is still held. ${oneLine(detail)}`);
        if (others === 'check') say('A plan that is not approved yet stays held: `launchgate holds list` shows any.');
        return refused.length > 0 ? EXIT.refused : EXIT.done;
      }),
    );

  const holds = new Command('holds').description('hold plans after a restore, and let them go on');
  return holds.addCommand(place).addCommand(list).addCommand(resume).addCommand(lift);
}
