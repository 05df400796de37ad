import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const VARIABLE = /\$\{(?:file:([^}]+)|(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?)\}/g;

export class MissingVariable extends Error {}

/** Fills in `${NAME}`, `${NAME:-fallback}` and `${file:path}`, and remembers the values, so that they can be masked. */
export class Variables {
  readonly values: string[] = [];

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly folder: string,
  ) {}

  /** The variables that a text names, as written. */
  static namedIn(text: string): string[] {
    return [...text.matchAll(VARIABLE)].map(([, file, name]) => (file ? `file:${file}` : `env:${name}`));
  }

  fill(text: string): string {
    return text.replace(VARIABLE, (_, file?: string, name?: string, fallback?: string) => {
      const value = file ? this.read(file) : this.env[name ?? ''];
      if (!value && fallback === undefined) {
        throw new MissingVariable(file ? `the file ${file} is missing, empty or unreadable` : `${name} is not set`);
      }
      if (value) this.values.push(value);
      return value || (fallback ?? '');
    });
  }

  private read(file: string): string | undefined {
    try {
      return readFileSync(resolve(this.folder, file), 'utf8').trim();
    } catch {
      return undefined;
    }
  }
}
