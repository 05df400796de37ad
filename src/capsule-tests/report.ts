import type { Position } from '../domain/faults.js';
import { counted, visible } from '../domain/wording.js';
import { formatFault, type FileFault } from '../domain/yaml-file.js';

export interface TestedFile {
  file: string;
  /** Of the test file or of its capsule. With any, no test was run. */
  faults: FileFault[];
  tests: { name: string; failures: (Position & { where: string; lines: string[] })[] }[];
}

export function reportOf(files: readonly TestedFile[]): { text: string; hasPassed: boolean } {
  const lines = files.flatMap(({ file, faults, tests }) => [
    file,
    ...faults.map((fault) => `  ${formatFault(fault)}`),
    ...tests.flatMap(({ name, failures }) => [
      `  ${failures.length === 0 ? 'ok  ' : 'FAIL'}  ${name}`,
      ...failures.flatMap(({ where, lines, ...at }) => [
        `        ${formatFault({ ...at, message: where && `${where} (- expected, + actual)` })}`.trimEnd(),
        ...lines.map((line) => `          ${visible(line)}`),
      ]),
    ]),
  ]);
  const tests = files.flatMap((each) => each.tests);
  const failed = tests.filter(({ failures }) => failures.length > 0).length;
  const broken = files.filter(({ faults }) => faults.length > 0).length;
  const counts = [
    `${counted(tests.length - failed, 'test')} passed`,
    ...(failed > 0 ? [`${failed} failed`] : []),
    ...(broken > 0 ? [`${counted(broken, 'file')} could not be loaded`] : []),
  ];
  return { text: [...lines, `${counts.join(', ')}.`].join('\n'), hasPassed: failed + broken === 0 };
}
