import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import { isObject } from '../domain/json.js';
import { answersOf, readDocument, withAnswerOptions, type AnswerFlags } from './remote/answer-flags.js';
import { carryOn, withFlowOptions, type FlowFlags } from './remote/flow.js';
import { remoteCommand, remotely } from './remote/remote-command.js';

type Flags = AnswerFlags & FlowFlags & Partial<Record<'capsule' | 'definition' | 'persona' | 'idempotencyKey', string>>;

export function newCommand(): Command {
  return withFlowOptions(
    withAnswerOptions(remoteCommand('new', 'ask for something: answer, review, approve and follow it')),
  )
    .argument('[request...]', 'what you want, in a sentence')
    .option('--capsule <id>', 'use this capsule; default: the planner chooses')
    .option('--definition <file>', 'a capsule given inline')
    .option('--persona <name>', "one of your tenant's personas")
    .option('--idempotency-key <key>', 'the same key and request give the same plan, so a script can be run again')
    .action(
      remotely(async (remote, words: string[], flags: Flags) => {
        const { capsule, persona, definition: file, idempotencyKey = randomUUID() } = flags;
        let prompt = words.join(' ').trim() || (capsule ?? file);
        if (!prompt && remote.canAsk) prompt = await (await import('./remote/prompts.js')).askText('What do you want?');
        if (!prompt) throw new Error('Say what you want: launchgate new "a WordPress campaign site"');
        const definition = file === undefined ? undefined : await readDocument(file);
        if (file !== undefined && !isObject(definition)) throw new Error(`${file} holds no capsule.`);
        const body = {
          prompt,
          capsule,
          persona,
          ...(isObject(definition) && { definition }),
          ...(await answersOf(flags)),
        };
        const plan = await remote.launchgate.analyze(body, { idempotencyKey });
        // A key that is used again gives the plan as it is now, which may be someone's amendment or undo.
        return carryOn(remote, plan, { ...flags, approve: flags.approve && !plan.run });
      }),
    );
}
