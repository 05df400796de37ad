import { Argument, Command, InvalidArgumentError } from 'commander';
import { Launchgate, Refused, Unreachable } from '../../client/index.js';
import { messageOf } from '../../domain/refusal.js';
import { locateService } from '../service.js';
import { dataDirOption } from '../serving.js';
import { EXIT, Interrupted } from './exit-codes.js';
import { block } from './text.js';

/** What a command that is a client of the API works with. */
export interface Remote {
  launchgate: Launchgate;
  /** A person can be asked. Never so without a terminal, or with --json. */
  canAsk: boolean;
  /** For people. With --json it prints nothing. */
  say: (text?: string) => void;
  /** For programs: the one thing that --json prints. */
  result: (value: unknown) => void;
}

export function remoteCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .option('--json', 'print the result as JSON, and never ask')
    .addOption(dataDirOption());
}

/** A command's action. It is given the arguments and the flags, and may return an exit code. */
export function remotely<Given extends unknown[]>(
  work: (remote: Remote, ...given: Given) => Promise<number | void>,
): (this: Command, ...given: Given) => Promise<void> {
  return async function (...given) {
    const { json = false, dataDir } = this.opts<{ json?: boolean; dataDir: string }>();
    // A closed pipe, as after `| head`, changes neither what is done nor the exit code.
    process.stdout.on('error', () => undefined);
    const output = {
      canAsk: !json && process.stdin.isTTY && process.stdout.isTTY,
      say: (text = ''): void => void (json || process.stdout.write(`${text}\n`)),
      result: (value: unknown): void => void (json && process.stdout.write(`${JSON.stringify(value, null, 2)}\n`)),
    };
    try {
      const launchgate = new Launchgate(locateService(process.env, dataDir));
      process.exitCode = (await work({ launchgate, ...output }, ...given)) ?? EXIT.done;
    } catch (error) {
      if (error instanceof Refused) output.result({ code: error.code, detail: error.message, errors: error.errors });
      process.stderr.write(`${block(messageOf(error), '')}\n`);
      process.exitCode =
        error instanceof Unreachable
          ? EXIT.unreachable
          : error instanceof Interrupted
            ? EXIT.interrupted
            : EXIT.refused;
    }
  };
}

export function planArgument(): Argument {
  return new Argument('<plan>', "a plan's id, or its link").argParser((text) => {
    const id = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i.exec(text)?.[0];
    if (!id) throw new InvalidArgumentError('That is no id of a plan. `launchgate list` shows them.');
    return id.toLowerCase();
  });
}

/** For a flag that may be given several times. */
export const collected = (value: string, earlier: string[] = []): string[] => [...earlier, value];
