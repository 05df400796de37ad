import { spawn } from 'node:child_process';
import { childEnvironment } from '../../src/platform/host/child-environment.js';
import { lastLines } from '../../src/platform/host/run-program.js';
import type { Repository } from './open-repository.js';

interface StreamOptions {
  input?: string;
  signal?: AbortSignal;
}

/** What git prints, as it comes. A reader that leaves early ends git. */
export async function* streamGit(
  { command }: Repository,
  args: string[],
  { input, signal }: StreamOptions = {},
): AsyncGenerator<Buffer> {
  const env = childEnvironment(command.env);
  const child = spawn(command.program, [...command.args, ...args], { cwd: command.cwd, env, signal });
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (errors = (errors + text).slice(-2000)));
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise((resolve) => child.on('error', resolve).on('close', resolve));
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const ending = await ended;
    if (ending instanceof Error) throw ending;
    if (ending !== 0) throw new Error(`git ${args[0]} failed:\n${lastLines(errors)}`);
  } finally {
    child.kill();
  }
}

const LONGEST_FIELD = 8192;

/** The fields of a command that is run with `-z`. One of absurd length is cut short. */
export async function* fieldsOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([rest, chunk]);
    let start = 0;
    for (let end; (end = bytes.indexOf(0, start)) >= 0; start = end + 1) {
      yield bytes.toString('utf8', start, Math.min(end, start + LONGEST_FIELD));
    }
    rest = bytes.subarray(start, start + LONGEST_FIELD);
  }
}
