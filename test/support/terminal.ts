import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { until } from './until.js';

export const KEYS = { enter: '\r', down: '\x1b[B', left: '\x1b[D', space: ' ', interrupt: '\x03' };

/** A command on a real pseudo-terminal, which util-linux's `script` provides. */
export class Terminal {
  raw = '';
  readonly exited;
  private readonly child;
  private readUpTo = 0;

  constructor(command, env) {
    const quoted = command.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
    const args = ['--quiet', '--return', '--command', `stty cols 160 rows 50; exec ${quoted}`, '/dev/null'];
    this.child = spawn('script', args, {
      env: { PATH: process.env.PATH, TERM: 'xterm-256color', SHELL: '/bin/sh', ...env },
    });
    this.child.stdout.setEncoding('utf8').on('data', (chunk) => (this.raw += chunk));
    this.exited = once(this.child, 'close').then(([code]) => code);
  }

  get text() {
    return stripVTControlCharacters(this.raw);
  }

  /** Waits for text that comes after the last that was waited for, then types. */
  async on(expected, ...keys) {
    await until(
      () => `"${expected}" in:\n${this.text.slice(this.readUpTo)}`,
      () => this.text.includes(expected, this.readUpTo),
    );
    this.readUpTo = this.text.indexOf(expected, this.readUpTo) + expected.length;
    this.child.stdin.write(keys.join(''));
  }
}
