import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, resolve, sep } from 'node:path';
import { own } from '../../domain/json.js';

const VARIABLE = /\$\{(?:file:([^}]+)|input:([^}]+)|(?:env:)?([A-Za-z_]\w*|\/)(?::-([^}]*))?)\}/g;

export class MissingVariable extends Error {}

export interface VariableStatus {
  /** `env:NAME` or `file:path`. */
  name: string;
  set: boolean;
  /** False where it has a fallback. */
  required: boolean;
}

/** Fills in `${NAME}`, `${NAME:-fallback}` and `${file:path}`, and remembers the values, so that they can be masked. */
export class Variables {
  /** By `env:NAME` or `file:path`. */
  readonly values = new Map<string, string>();
  /** What editors fill in by themselves. */
  private readonly places: Record<string, string>;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly folder: string,
  ) {
    this.places = {
      workspaceFolder: folder,
      workspaceFolderBasename: basename(folder),
      userHome: homedir(),
      pathSeparator: sep,
      '/': sep,
    };
  }

  fill(text: string): string {
    return text.replace(VARIABLE, (written, file?: string, input?: string, name?: string, fallback?: string) => {
      const place = own(this.places, name ?? '');
      if (place) return place;
      const source = sourceOf(file, input, name);
      const value = this.read(source);
      if (value) this.values.set(source, value);
      if (value || fallback !== undefined) return value || (fallback ?? '');
      if (file) throw missingFile(file);
      throw new MissingVariable(`${source.slice('env:'.length)} is not set${input ? `; ${written} reads it` : ''}`);
    });
  }

  fileText(file: string): string {
    const text = this.read(`file:${file}`);
    if (text === undefined) throw missingFile(file);
    return text;
  }

  /** Each variable that the texts name, once. */
  statusOf(texts: readonly string[]): VariableStatus[] {
    const required = new Map<string, boolean>();
    for (const [, file, input, name, fallback] of texts.flatMap((text) => [...text.matchAll(VARIABLE)])) {
      if (own(this.places, name ?? '')) continue;
      const source = sourceOf(file, input, name);
      required.set(source, required.get(source) || fallback === undefined);
    }
    return [...required].map(([name, required]) => ({ name, set: Boolean(this.read(name)), required }));
  }

  private read(source: string): string | undefined {
    if (source.startsWith('env:')) return own(this.env, source.slice('env:'.length));
    try {
      return readFileSync(resolve(this.folder, source.slice('file:'.length)), 'utf8').trim();
    } catch {
      return undefined;
    }
  }
}

/** VS Code would prompt for `${input:api-key}`. A service cannot, so it reads `API_KEY`. */
function sourceOf(file?: string, input?: string, name?: string): string {
  return file ? `file:${file}` : `env:${input?.toUpperCase().replace(/\W/g, '_') ?? name}`;
}

function missingFile(file: string): MissingVariable {
  return new MissingVariable(`the file ${file} is missing, empty or unreadable`);
}
