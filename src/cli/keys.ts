import { Command } from 'commander';
import { answerOf, itemsOf, type Schemas } from '../client/index.js';
import { collected, remoteCommand, remotely } from './remote/remote-command.js';
import { heading, localTime, oneLine, table } from './remote/text.js';

type Key = Schemas['Key'];

interface CreateFlags {
  role: string[];
  group?: string[];
  tool?: string[];
  tenant?: string;
  expiresIn?: string;
}

export function keysCommand(): Command {
  const create = remoteCommand('create', 'make a key, and print it once')
    .argument('<subject>', 'whose it is')
    .requiredOption('--role <role>', 'requester, approver, operator, auditor or admin; give it for each', collected)
    .option('--group <group>', 'give it for each', collected)
    .option('--tool <glob>', 'the only tools that its plans may call; give it for each', collected)
    .option('--tenant <tenant>', 'default: yours')
    .option('--expires-in <duration>', 'such as 90d')
    .action(
      remotely(async ({ launchgate: { http }, say, result }, subject: string, flags: CreateFlags) => {
        const roles = flags.role.flatMap((given) => given.split(',').map((role) => role.trim())) as Key['roles'];
        const body = {
          subject,
          roles,
          groups: flags.group,
          tools: flags.tool,
          tenant: flags.tenant,
          expires_in: flags.expiresIn,
        };
        const made = await answerOf(http.POST('/v1/keys', { body }));
        say(made.key);
        result(made);
      }),
    );

  const list = remoteCommand('list', 'list keys').action(
    remotely(async ({ launchgate: { http }, say, result }) => {
      const items: Key[] = [];
      for await (const key of itemsOf((cursor) => http.GET('/v1/keys', { params: { query: { cursor } } })))
        items.push(key);
      const endOf = ({ revoked_at, expires_at }: Key): string =>
        revoked_at ? 'revoked' : expires_at ? localTime(expires_at) : 'never';
      const rows = items.map((key) => [
        key.id,
        oneLine(key.subject),
        oneLine(key.tenant),
        key.roles.join(','),
        endOf(key),
      ]);
      say(rows.length > 0 ? table([heading('KEY', 'SUBJECT', 'TENANT', 'ROLES', 'EXPIRES'), ...rows]) : 'No keys.');
      result({ items, next_cursor: null });
    }),
  );

  const revoke = remoteCommand('revoke', 'revoke a key')
    .argument('<id>', 'from `launchgate keys list`')
    .action(
      remotely(async ({ launchgate: { http }, say, result }, key_id: string) => {
        await http.DELETE('/v1/keys/{key_id}', { params: { path: { key_id } } });
        say('Revoked.');
        result({ id: key_id });
      }),
    );
  return new Command('keys')
    .description('make, list and revoke keys')
    .addCommand(create)
    .addCommand(list)
    .addCommand(revoke);
}
