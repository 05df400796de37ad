import { join } from 'node:path';
import { z } from 'zod';
import { runProgram } from '../../../src/platform/host/run-program.js';
import { siteUrl } from '../../website/site-records.js';
import { wellFormedJson } from '../../website/text-files.js';
import { commandRefused, type CommandName } from '../commanded-site.js';
import { phpCommand, type Site } from './site-servers.js';

const Answer = z.union([z.object({ error: z.string() }), z.object({ result: z.looseObject({}) })]);
const TIMEOUT_MS = 120_000;

/** Runs PHP inside a site's WordPress. The input travels as JSON on standard input, never as code or arguments. */
export async function runCommand(site: Site, command: CommandName, input: object): Promise<Record<string, unknown>> {
  const { program, args, env } = phpCommand(site, [join(site.folder, 'scripts/run-command.php')]);
  const request = wellFormedJson({ command, input });
  const printed = await runProgram(program, args, { asServer: true, env, input: request, timeoutMs: TIMEOUT_MS });
  const answer = parseAnswer(printed.trimEnd().split('\n').at(-1) ?? '');
  if ('error' in answer) throw commandRefused(siteUrl(site), command, answer.error);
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
