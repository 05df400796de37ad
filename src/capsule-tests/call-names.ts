import { lookupsOf } from '../domain/capsule/lookups.js';
import type { Capsule } from '../domain/capsule/schema.js';
import { toolsNamed } from '../domain/capsule/structure.js';
import type { Fault } from '../domain/faults.js';
import type { Path } from '../domain/json.js';
import { suggestion } from '../domain/wording.js';
import type { TestFile } from './test-file.js';

const INDEX = /\.\d+(?=\.|$)/;

/**
 * How a test names a call: `module.step`, with `.0` for one item of a for_each, then `.undo` or `.reconcile`; or
 * `lookups.name`; or its tool. `main.` may be left out.
 */
export class CallNames {
  private readonly known: ReadonlySet<string>;

  constructor(
    capsule: Capsule,
    /** Their full names, where a kind of tool stands for the server. */
    tools: readonly string[],
  ) {
    const steps = capsule.modules.flatMap(({ id: module, steps }) =>
      steps.flatMap(({ id, undo, reconcile }) =>
        ['', undo && '.undo', reconcile && '.reconcile'].flatMap((end) =>
          end === undefined ? [] : `${module}.${id}${end}`,
        ),
      ),
    );
    const lookups = [...lookupsOf(capsule).keys()].map((name) => `lookups.${name}`);
    this.known = new Set([...steps, ...lookups, ...toolsNamed(capsule.modules), ...tools]);
  }

  full(name: string): string {
    return !this.has(name) && this.has(`main.${name}`) ? `main.${name}` : name;
  }

  keyed<T>(record: Record<string, T>): Record<string, T> {
    return Object.fromEntries(Object.entries(record).map(([name, value]) => [this.full(name), value]));
  }

  /** A stand-in under a misspelt name would never be used, and the test would pass for the wrong reason. */
  faultsIn({ results, tests }: TestFile): Fault[] {
    const maps: [Path, object | undefined][] = [
      [['results'], results],
      ...tests.flatMap((test, at): [Path, object | undefined][] => [
        ...(['results', 'replies', 'decisions'] as const).map((key): [Path, object] => [['tests', at, key], test[key]]),
        ...(['steps', 'errors', 'confirms'] as const).map((key): [Path, object | undefined] => [
          ['tests', at, 'expect', key],
          test.expect[key],
        ]),
      ]),
    ];
    const short = [...this.known].map((name) => name.replace(/^main\./, ''));
    return maps.flatMap(([path, map = {}]) =>
      Object.keys(map)
        .filter((name) => !this.has(this.full(name)))
        .map((name) => ({
          path: [...path, name],
          message: `the capsule has no step, lookup or tool "${name}"${suggestion(name.replace(/^main\./, ''), short)}`,
        })),
    );
  }

  private has(name: string): boolean {
    return this.known.has(name) || this.known.has(name.replace(INDEX, ''));
  }
}

/** The names that a call answers to, the most exact first. */
export function namesOfCall(id: string, ...tools: string[]): string[] {
  return [id, id.replace(INDEX, ''), ...tools];
}
