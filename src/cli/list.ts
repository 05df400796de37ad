import { Option, type Command } from 'commander';
import { answerOf, type PlanStatus, type PlanSummary } from '../client/index.js';
import { clipped } from '../domain/wording.js';
import { statusText } from './remote/describe.js';
import { EXIT_AT } from './remote/exit-codes.js';
import { remoteCommand, remotely } from './remote/remote-command.js';
import { heading, localTime, oneLine, table } from './remote/text.js';

interface Flags {
  inbox?: boolean;
  status?: PlanStatus;
  capsule?: string;
  requester?: string;
  limit: number;
  cursor?: string;
}

export function listCommand(): Command {
  return remoteCommand('list', 'list plans, newest first')
    .argument('[text]', 'only those with this text in their request')
    .addOption(new Option('--inbox', 'only those that wait for you').conflicts(['status', 'capsule', 'requester']))
    .addOption(new Option('--status <status>', 'only those with this status').choices(Object.keys(EXIT_AT)))
    .option('--capsule <id>', 'only those of this capsule')
    .option('--requester <subject>', 'only those that this subject asked for')
    .option('--limit <count>', 'how many', Number, 20)
    .option('--cursor <cursor>', 'go on from an earlier page')
    .action(
      remotely(
        async (
          { launchgate, say, result },
          q: string | undefined,
          { inbox, status, capsule, requester, limit, cursor }: Flags,
        ) => {
          if (inbox && q) throw new Error('The inbox cannot be searched. Leave out --inbox or the text.');
          const page = inbox
            ? await answerOf(launchgate.http.GET('/v1/inbox', { params: { query: { limit, cursor } } }))
            : await launchgate.plans({ q, status, capsule, requester, limit, cursor });
          const rowOf = (plan: PlanSummary & { waits_for?: string[] }): string[] => [
            plan.plan_id,
            plan.waits_for?.join(', ') ?? statusText(plan.status),
            localTime(plan.created_at),
            oneLine(plan.requester),
            oneLine(clipped(plan.objective, 60)),
          ];
          result(page);
          if (page.items.length === 0)
            return say(inbox ? 'Nothing waits for you.' : 'No plans. Make one with: launchgate new');
          say(
            table([
              heading('PLAN', inbox ? 'WAITS FOR' : 'STATUS', 'CREATED', 'REQUESTER', 'OBJECTIVE'),
              ...page.items.map(rowOf),
            ]),
          );
          if (page.next_cursor) say(`\nThere are more: add --cursor ${page.next_cursor}`);
        },
      ),
    );
}
