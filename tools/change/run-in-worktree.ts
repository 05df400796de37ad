import { stripVTControlCharacters } from 'node:util';
import { runOperatorCommand, type Ending, type OperatorCommand, type Run } from '../operator-command.js';
import { MASKED, type SecretMask } from '../secrets/secret-mask.js';
import type { ToolCall } from '../tool-call.js';
import type { Worktree } from './worktree.js';

export interface Workplace {
  worktree: Worktree;
  configFolder: string;
  mask: SecretMask;
  call: ToolCall;
}

const KEPT_CHARACTERS = 2000;
/** A private key comes a few lines at a time, and no scanner knows it before its end. */
const KEY_LINE = /^[-+ ]?[A-Za-z0-9+/]{64,76}={0,2}\r?$/gm;

/** Its output goes to the step as it comes, with secrets masked. `output` is the end of that. */
export async function runInWorktree(
  label: string,
  command: OperatorCommand,
  { worktree, configFolder, mask, call }: Workplace,
  given: Pick<Run, 'env' | 'input' | 'values'>,
): Promise<Ending & { output: string }> {
  let output = '';
  call.progress(`${label}: started`);
  const ending = await runOperatorCommand(command, {
    ...given,
    configFolder,
    cwd: worktree.path,
    log: worktree.log,
    signal: call.signal,
    onLines: async (lines) => {
      const plain = stripVTControlCharacters(lines).replaceAll('\0', '');
      const text = (await mask.clean(plain)).replace(KEY_LINE, MASKED);
      output = (output + text).slice(-KEPT_CHARACTERS);
      call.progress(`${label}: ${text.trimEnd().slice(-KEPT_CHARACTERS).toWellFormed()}`);
    },
  });
  call.signal.throwIfAborted();
  return { ...ending, output: output.trim().toWellFormed() };
}
