import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { answerOf, Refused, type Schemas } from '../client/index.js';
import { EXIT_AT } from './remote/exit-codes.js';
import { carryOn } from './remote/flow.js';
import { remoteCommand, remotely, type Remote } from './remote/remote-command.js';
import { block, oneLine, styled } from './remote/text.js';

type Turn = Schemas['Turn'];

export function chatCommand(): Command {
  return remoteCommand('chat', 'talk to Launchgate; each message becomes a plan')
    .argument('[message...]', 'send only this; default: each line that you type, or that standard input has')
    .option('--session <id>', 'go on with this session')
    .action(
      remotely(async (remote, words: string[], flags: { session?: string }) => {
        const { launchgate, say, result, canAsk } = remote;
        const session_id =
          flags.session ?? (await answerOf(launchgate.http.POST('/v1/sessions', { body: {} }))).session_id;
        say(styled('dim', `Session ${oneLine(session_id)}`));
        if (canAsk && words.length === 0) return converse(remote, session_id);
        const turns: Turn[] = [];
        for await (const text of words.length > 0 ? [words.join(' ')] : createInterface(process.stdin)) {
          if (text.trim() !== '') turns.push(await send(remote, session_id, text));
        }
        result({ session_id, turns });
        return EXIT_AT[turns.at(-1)?.status ?? 'completed'];
      }),
    );
}

async function converse(remote: Remote, session: string): Promise<void> {
  const { askSecret, askText, complain } = await import('./remote/prompts.js');
  for (let isSecret = false; ;) {
    const text = await (isSecret ? askSecret('You') : askText('You (an empty line leaves)'));
    if (text.trim() === '') return;
    try {
      const { plan, question } = await send(remote, session, text);
      isSecret = question?.type === 'secret';
      if (['review', 'approved', 'executing', 'needs_attention'].includes(plan.status))
        await carryOn(remote, plan, { wait: true });
    } catch (error) {
      if (!(error instanceof Refused) || ![400, 409, 422].includes(error.status)) throw error;
      complain(error.message);
    }
  }
}

async function send({ launchgate: { http }, say }: Remote, session_id: string, text: string): Promise<Turn> {
  const request = { params: { path: { session_id } }, body: { text }, headers: { 'idempotency-key': randomUUID() } };
  const turn = await answerOf(http.POST('/v1/sessions/{session_id}/messages', request));
  say(block(turn.reply, ''));
  if (turn.quick_replies.length > 0) say(styled('cyan', oneLine(turn.quick_replies.join(' | '))));
  say(
    styled(
      'dim',
      oneLine([...turn.tool_calls.map(({ tool }) => tool).slice(0, 5), turn.status, turn.plan.url].join(' · ')),
    ),
  );
  return turn;
}
