import { Command } from 'commander';
import { answerOf, itemsOf, type Schemas } from '../client/index.js';
import { clipped, counted } from '../domain/wording.js';
import { planArgument, remoteCommand, remotely } from './remote/remote-command.js';
import { heading, localTime, oneLine, table } from './remote/text.js';

export function retentionCommand(): Command {
  const preview = remoteCommand(
    'preview',
    'a dry run: list the plans that are old enough to be removed, and why any stays',
  )
    .option('--keep-for <duration>', "such as 365d (default: the tenant's retention)")
    .action(
      remotely(async ({ launchgate: { http }, say, result }, { keepFor: keep_for }: { keepFor?: string }) => {
        const items: Schemas['OldPlan'][] = [];
        const page = (cursor?: string) =>
          http.GET('/v1/retention/preview', { params: { query: { keep_for, cursor, limit: 1000 } } });
        for await (const plan of itemsOf(page)) items.push(plan);
        result({ items, next_cursor: null });
        const rows = items.map(({ plan_id, last_event_at, objective, kept_because, undoable_effects }) => [
          plan_id,
          localTime(last_event_at),
          oneLine(clipped(objective, 40)),
          kept_because
            ? `stays: ${kept_because}`
            : `goes${undoable_effects > 0 ? `, with the undo of ${counted(undoable_effects, 'effect')}` : ''}`,
        ]);
        if (rows.length > 0) say(`${table([heading('PLAN', 'LAST EVENT', 'OBJECTIVE', 'FATE'), ...rows])}\n`);
        const going = items.filter(({ kept_because }) => kept_because === null);
        const undoable = going.filter(({ undoable_effects }) => undoable_effects > 0);
        say(
          `${counted(going.length, 'plan')} would be removed. Of those, ${undoable.length} could then no longer be undone.`,
        );
      }),
    );

  const removed = remoteCommand('removed', 'list what is left of the plans that were removed, newest first')
    .addArgument(planArgument().argOptional())
    .option('--limit <count>', 'how many', Number, 20)
    .option('--cursor <cursor>', 'go on from an earlier page')
    .action(
      remotely(
        async (
          { launchgate: { http }, say, result },
          plan_id: string | undefined,
          { limit, cursor }: { limit: number; cursor?: string },
        ) => {
          const page = await answerOf(
            http.GET('/v1/retention/removed', { params: { query: { plan_id, limit, cursor } } }),
          );
          result(page);
          if (page.items.length === 0)
            return say(plan_id ? 'That plan has not been removed.' : 'No plan has been removed.');
          const rows = page.items.map((plan) => [
            plan.plan_id,
            plan.status,
            localTime(plan.removed_at),
            oneLine(plan.reason),
            plan.head ?? '',
          ]);
          say(table([heading('PLAN', 'STATUS', 'REMOVED', 'REASON', 'HEAD'), ...rows]));
          if (page.next_cursor) say(`\nThere are more: add --cursor ${page.next_cursor}`);
        },
      ),
    );
  return new Command('retention')
    .description('see which plans are removed for their age')
    .addCommand(preview)
    .addCommand(removed);
}
