import { spawn, type SpawnOptions } from 'node:child_process';
import { childEnvironment, inherited } from './child-environment.js';
import { serverAccount } from './server-account.js';

export interface Command {
  program: string;
  args: string[];
  cwd?: string;
  /** Added to the few variables that it inherits. */
  env?: NodeJS.ProcessEnv;
}

export interface RunOptions extends Pick<Command, 'cwd' | 'env'> {
  /** Runs it as servers are run: unprivileged, and inheriting only PATH and TZ. */
  asServer?: boolean;
  input?: string;
  timeoutMs?: number;
}

const quote = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** As one would type it in a shell. */
export const commandLine = (words: string[]): string => words.map(quote).join(' ');

export const lastLines = (text: string, count = 15): string =>
  text.trimEnd().split('\n').slice(-count).join('\n').replace(/^/gm, '    ');

export function serverSpawnOptions({ cwd = '/', env }: Pick<Command, 'cwd' | 'env'>): SpawnOptions {
  return { ...serverAccount(), cwd, env: { ...inherited(['PATH', 'TZ']), HOME: cwd, LC_ALL: 'C', ...env } };
}

/** Runs a program to its end and returns what it printed. A failure names the command and its last words. */
export function runProgram(program: string, args: string[], options: RunOptions = {}): Promise<string> {
  const { asServer, cwd, env, input, timeoutMs } = options;
  const line = commandLine([program, ...args]);
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      ...(asServer ? serverSpawnOptions(options) : { cwd, env: childEnvironment(env) }),
      stdio: 'pipe',
      timeout: timeoutMs,
    });
    let stdout = '';
    let stderr = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
    // A program may end without reading its input; its exit status tells what matters.
    child.stdin.on('error', () => {}).end(input);
    child.on('error', (error) => reject(new Error(`Cannot run ${line}: ${error.message}`, { cause: error })));
    child.on('close', (code, signal) => {
      if (code === 0) return resolve(stdout);
      const ending = child.killed ? `no end after ${timeoutMs} ms` : (signal ?? `exit ${code}`);
      reject(new Error(`${line} failed (${ending}):\n${lastLines(stderr.trim() || stdout)}`));
    });
  });
}
