import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit, type Document } from 'yaml';
import type { Fault, Position } from './faults.js';
import { isObject, mapValues, nestsDeeperThan, valueAt, type Json, type Path } from './json.js';
import { LIMITS } from './limits.js';
import { causeOfBreak, strayIn, withoutJsonComments } from './pasted-text.js';
import { messageOf } from './refusal.js';

export interface FileFault extends Position {
  message: string;
}

export function formatFault({ file, line, column, message }: FileFault): string {
  return `${file}:${line}:${column}: ${message}`;
}

const IN_QUOTES = 'put it in quotes';
const OPTIONS = { merge: true, prettyErrors: false, logLevel: 'silent' } as const;

/** A YAML (or JSON) file that can say on which line each of its values stands. */
export class YamlFile {
  readonly faults: FileFault[] = [];
  /** Null while there are faults. */
  readonly value: Json = null;
  private readonly lines = new LineCounter();
  private readonly document: Document;
  private readonly source: string;

  constructor(
    readonly name: string,
    readonly text: string,
  ) {
    this.source = withoutJsonComments(text);
    this.document = parseDocument(this.source, { ...OPTIONS, schema: 'core', lineCounter: this.lines });
    this.reportSyntax();
    if (this.faults.length > 0) return;
    try {
      const value = this.document.toJS({ maxAliasCount: 1000 }) as Json;
      if (nestsDeeperThan(value, LIMITS.jsonDepth)) throw new Error(`nests deeper than ${LIMITS.jsonDepth} levels`);
      // As in a Compose file, these only hold anchors.
      this.value = isObject(value)
        ? Object.fromEntries(Object.entries(value).filter(([key]) => !key.startsWith('x-')))
        : value;
    } catch (error) {
      this.faults.push(this.at(0, messageOf(error)));
    }
  }

  /** The value, with each number and boolean below a path that `takesText` as the text that was typed: `1.10`, not 1.1. */
  withTextsAt(takesText: (path: Path) => boolean): Json {
    let typed: Json | undefined;
    const visit = (value: Json, path: Path, isText: boolean): Json => {
      const below = (item: Json, key: string | number): Json =>
        visit(item, [...path, key], isText || takesText([...path, key]));
      if (Array.isArray(value)) return value.map(below);
      if (isObject(value)) return mapValues(value, below);
      if (!isText || value === null || typeof value === 'string') return value;
      typed ??= parseDocument(this.source, { ...OPTIONS, schema: 'failsafe' }).toJS({ maxAliasCount: 1000 }) as Json;
      return valueAt(typed, path) ?? value;
    };
    return visit(this.value, [], false);
  }

  /** Places a fault at its value, or at the nearest parent that the file has. */
  locate({ path, message, at }: Fault): FileFault {
    if (at) return { ...at, message };
    const key = path.findLast((part) => typeof part === 'string');
    const named = key === undefined || message.includes(`"${key}"`) ? message : `${key}: ${message}`;
    return this.at(this.offsetOf(path), named);
  }

  private offsetOf(path: Path): number {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const key of path) {
      if (isAlias(node)) node = node.resolve(this.document);
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const place = pair?.key ?? node;
      if (!isNode(place)) break;
      offset = place.range?.[0] ?? offset;
    }
    return offset;
  }

  private reportSyntax(): void {
    const reported = new Set<number>();
    const report = (offset: number, message: string): void => {
      const fault = this.at(offset, message);
      if (!reported.has(fault.line)) this.faults.push(fault);
      reported.add(fault.line);
    };
    const cause = this.document.errors.length > 0 ? causeOfBreak(this.source) : undefined;
    if (cause) return report(cause.offset, cause.message);
    for (const { pos, code, message } of [...this.document.errors, ...this.document.warnings]) {
      const line = this.text.slice(this.text.lastIndexOf('\n', pos[0]) + 1).split('\n', 1)[0] ?? '';
      if (code === 'TAG_RESOLVE_FAILED') report(pos[0], `YAML reads a value that starts with ! as a tag; ${IN_QUOTES}`);
      else if (code === 'MULTIPLE_DOCS') report(pos[0], 'a file holds one YAML document; remove the second ---');
      else if (code === 'DUPLICATE_KEY' || code === 'TAB_AS_INDENT' || !line.includes('${{')) report(pos[0], message);
      else report(pos[0], `YAML cannot read this value with \${{ … }} in it; ${IN_QUOTES}`);
    }
    if (this.faults.length > 0) return;
    const anchors = new Set<string | undefined>();
    visit(this.document, {
      Node: (key, node) => {
        const offset = node.range?.[0] ?? 0;
        const stray = isScalar(node) && node.type === 'PLAIN' ? strayIn(node.source ?? '') : undefined;
        anchors.add(node.anchor);
        if (stray) {
          report(offset + stray.offset, stray.message);
        } else if (isAlias(node) && !anchors.has(node.source)) {
          report(offset, `no anchor &${node.source} stands above this; if the * is part of the value, ${IN_QUOTES}`);
        } else if (node.tag && node.tag !== 'tag:yaml.org,2002:str') {
          report(offset, `YAML reads a value that starts with ! as a tag; ${IN_QUOTES}`);
        } else if (key === 'key' && (isMap(node) || isSeq(node))) {
          report(offset, `YAML reads {{ … }} as a map; write "\${{ … }}" and ${IN_QUOTES}`);
        } else if (isScalar(node) && typeof node.value === 'number' && Math.abs(node.value) > Number.MAX_SAFE_INTEGER) {
          report(offset, `this number is too large to be kept exactly; ${IN_QUOTES}`);
        } else if (isScalar(node) && Number.isNaN(node.value)) {
          report(offset, `this is not a number; ${IN_QUOTES}`);
        }
      },
    });
  }

  private at(offset: number, message: string): FileFault {
    const { line, col } = this.lines.linePos(offset);
    return { file: this.name, line: Math.max(line, 1), column: Math.max(col, 1), message };
  }
}
