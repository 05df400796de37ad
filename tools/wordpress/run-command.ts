import { join } from 'node:path';
import { z } from 'zod';
import { runProgram } from '../../src/platform/host/run-program.js';
import { phpCommand, siteUrl, type Site } from './site-servers.js';

/** The files of php/commands/. */
export type CommandName = 'install' | 'set-owner' | 'set-options' | 'activate-theme' | 'create-page' | 'remove-page';

const Answer = z.union([z.object({ error: z.string() }), z.object({ result: z.looseObject({}) })]);
const TIMEOUT_MS = 120_000;

/** Runs PHP inside a site's WordPress. The input travels as JSON on standard input, never as code or arguments. */
export async function runCommand(site: Site, command: CommandName, input: object): Promise<Record<string, unknown>> {
  const { program, args, env } = phpCommand(site, [join(site.folder, 'scripts/run-command.php')]);
  const request = JSON.stringify({ command, input }, (_key, value: unknown) =>
    typeof value === 'string' ? value.toWellFormed() : value,
  );
  const printed = await runProgram(program, args, { asServer: true, env, input: request, timeoutMs: TIMEOUT_MS });
  const answer = parseAnswer(printed.trimEnd().split('\n').at(-1) ?? '');
  if ('error' in answer) throw new Error(`WordPress at ${siteUrl(site)} refused "${command}": ${answer.error}`);
  return answer.result;
}

function parseAnswer(line: string): z.infer<typeof Answer> {
  try {
    return Answer.parse(JSON.parse(line));
  } catch {
    return {
      error: `it ended without an answer. See the site's logs in the data folder. ${line.slice(0, 200)}`.trim(),
    };
  }
}
