import { isActionsExpression } from '../expressions/actions-syntax.js';
import { ExpressionError } from '../expressions/meter.js';
import type { SkeletonFile } from '../expressions/skeleton.js';
import { closeOf, OPEN } from '../expressions/template.js';
import { MOST_FAULTS, type Position } from '../faults.js';
import { LIMITS } from '../limits.js';
import { messageOf } from '../refusal.js';
import type { Capsule, Module } from './schema.js';

/** The text files of a folder beside the capsule, each with its name for messages. Throws what stands in the way. */
export type FolderReader = (folder: string) => (SkeletonFile & { file: string })[];

/** One of the capsule's own expressions in a skeleton. `template` starts at its `${{`. */
export interface PlacedExpression {
  template: string;
  at: Position;
}

/** The folders that a capsule's `files()` calls name, read while its expressions are checked. */
export class Skeletons {
  private readonly folders = new Map<string, { files: SkeletonFile[]; expressions: PlacedExpression[] }>();
  private readonly used = new Map<Module, Record<string, SkeletonFile[]>>();

  constructor(
    private readonly capsule: Capsule,
    private readonly read: FolderReader,
  ) {}

  /** The expressions to check. A provisioning capsule brings its folders with it, checked already. */
  open(module: Module, folder: string): PlacedExpression[] {
    if (module.skeletons) return [];
    const opened = this.folders.get(folder) ?? this.load(folder);
    this.folders.set(folder, opened);
    this.used.set(module, { ...this.used.get(module), [folder]: opened.files });
    return opened.expressions;
  }

  /** The capsule with the text of its folders in it, so that a plan needs no file. */
  taken(): Capsule {
    const modules = this.capsule.modules.map((module) =>
      this.used.has(module) ? { ...module, skeletons: this.used.get(module) } : module,
    );
    return { ...this.capsule, modules };
  }

  private load(folder: string): { files: SkeletonFile[]; expressions: PlacedExpression[] } {
    const vars = Object.keys(this.capsule.vars);
    const expressions: PlacedExpression[] = [];
    try {
      const files = this.read(folder).map(({ file, path, content }) => ({
        path: asOwnTemplate(path, vars, (template) => expressions.push({ template, at: { file, line: 1, column: 1 } })),
        content: asOwnTemplate(content, vars, (template, line, column) =>
          expressions.push({ template, at: { file, line, column } }),
        ),
      }));
      return { files, expressions };
    } catch (error) {
      throw new ExpressionError(`files('${folder}'): ${messageOf(error)}`);
    }
  }
}

/** In Actions' syntax only `'` quotes, and nothing escapes it. */
const ACTIONS_BODY = /^((?:'[^']*'|[^'])*?)\}\}/;

/** Escapes the expressions that are an Actions runner's, and reports where each of the others stands. */
function asOwnTemplate(
  text: string,
  vars: readonly string[],
  found: (template: string, line: number, column: number) => void,
): string {
  let [written, from, line, lineStart, unclosed] = ['', 0, 1, 0, 0];
  let lineEnd = text.indexOf('\n');
  for (let open = text.indexOf(OPEN); open >= 0 && unclosed < MOST_FAULTS; open = text.indexOf(OPEN, from)) {
    const isEscaped = open > from && text[open - 1] === '$';
    const start = open + OPEN.length;
    const ahead = text.slice(start, start + LIMITS.expressionCharacters);
    const body = isEscaped ? undefined : ACTIONS_BODY.exec(ahead)?.[1];
    const isForeign = body !== undefined && isActionsExpression(body, vars);
    written += text.slice(from, open) + (isForeign ? '$' : '') + OPEN;
    from = start;
    if (isEscaped || isForeign) continue;

    for (; lineEnd >= 0 && lineEnd < open; line++) {
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart);
    }
    const close = closeOf(ahead, 0);
    if (close === undefined) unclosed++;
    const inside = close === undefined ? '' : ahead.slice(0, close + 2);
    found(OPEN + inside, line, open - lineStart + 1);
    written += inside;
    from += inside.length;
  }
  return written + text.slice(from);
}
