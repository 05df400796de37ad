import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CallNames } from '../capsule-tests/call-names.js';
import type { TestedFile } from '../capsule-tests/report.js';
import { runTest } from '../capsule-tests/run-test.js';
import { standInTools, toolsOf } from '../capsule-tests/stand-in-tools.js';
import { TestFile } from '../capsule-tests/test-file.js';
import { loadBeside, TEST_FILE } from '../catalog/load-capsules.js';
import { splitTool } from '../domain/capsule/structure.js';
import { checkShape, type Fault } from '../domain/faults.js';
import type { Path } from '../domain/json.js';
import { suggestion } from '../domain/wording.js';
import type { FileFault } from '../domain/yaml-file.js';
import { findConfig, loadConfig } from '../platform/config/load-config.js';
import { readYaml } from '../platform/read-yaml.js';
import { listBuiltIn } from './list-built-in.js';

const EXTENSIONS = ['yaml', 'yml', 'json'];

/** Each path is a test file, a capsule, or a folder with test files anywhere below it. */
export function findTestFiles(paths: readonly string[]): string[] {
  const below = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return below(path);
        return TEST_FILE.test(path) ? [path] : [];
      });
  const files = paths.flatMap((path) => {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return below(path).sort();
    return TEST_FILE.test(path) ? [path] : [withEnding(path.replace(/\.[^./\\]*$/, '') + '.test')];
  });
  return [...new Set(files)];
}

function withEnding(stem: string): string {
  return EXTENSIONS.map((ending) => `${stem}.${ending}`).find((file) => existsSync(file)) ?? `${stem}.yaml`;
}

/** With no configuration named, the one beside the capsule, or above it, or in the current folder. */
export async function testCapsule(file: string, config?: string): Promise<TestedFile> {
  const source = readYaml(file);
  const home = dirname(file);
  const configFile = config ?? findConfig(home, join(home, '..'));
  const {
    folder,
    capsuleFolders,
    file: { mcpServers },
  } = loadConfig(configFile, {}, ['capsules', 'mcpServers']);
  const broken = (faults: FileFault[]): TestedFile => ({ file, faults, tests: [] });
  if (source.faults.length > 0) return broken(source.faults);
  const { capsule, faults } = loadBeside(withEnding(file.replace(TEST_FILE, '')), capsuleFolders);
  if (!capsule) return broken(faults);
  const written = checkShape(TestFile, source.withTextsAt(isAnswers));
  if (written.faults) return broken(written.faults.map((fault) => source.locate(fault)));

  const { tools: facts, results, tests } = written.value;
  const tools = toolsOf(capsule);
  const servers = [...new Set(tools.map((name) => splitTool(name)[0]))];
  const names = new CallNames(capsule, tools);
  const misnamed = [
    ...names.faultsIn(written.value),
    ...strangers('tool', Object.keys(facts), tools, (name) => ['tools', name]),
    ...tests.flatMap(({ vars, unconfigured }, at) => [
      ...strangers('variable', Object.keys(vars), Object.keys(capsule.vars), (name) => ['tests', at, 'vars', name]),
      ...strangers('server', unconfigured, servers, () => ['tests', at, 'unconfigured']),
    ]),
  ];
  if (misnamed.length > 0) return broken(misnamed.map((fault) => source.locate(fault)));

  const toolbox = standInTools(capsule, await listBuiltIn(servers, mcpServers, folder), facts, mcpServers);
  const run = tests.map(async (test, at) => {
    const all = { ...test, results: { ...names.keyed(results), ...names.keyed(test.results) } };
    const failures = (await runTest(capsule, all, toolbox, names)).map(({ path, lines }) => {
      const { line, column } = source.locate({ path: ['tests', at, ...path], message: '' });
      return { file, line, column, where: path.slice(1).join('.'), lines };
    });
    return { name: test.name, failures };
  });
  return { file, faults: [], tests: await Promise.all(run) };
}

/** An answer is read by its question's type, so `1.10` and `007` must reach it as they were typed. */
function isAnswers(path: Path): boolean {
  return path.length === 3 && path[2] === 'answers';
}

function strangers(kind: string, given: string[], known: string[], pathOf: (name: string) => Path): Fault[] {
  return given
    .filter((name) => !known.includes(name))
    .map((name) => ({
      path: pathOf(name),
      message: `the capsule uses no ${kind} "${name}"${suggestion(name, known)}`,
    }));
}
