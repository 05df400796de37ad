import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { Command } from 'commander';
import type { Config } from '../platform/config/load-config.js';
import type { Registry } from '../registry/registry.js';
import { withServingOptions, type ServingFlags } from './serving.js';

type CapsuleFlags = ServingFlags & { tenant: string };

export function capsuleCommand(): Command {
  const withTools = (name: string): Command =>
    withServingOptions(new Command(name)).option('--tenant <name>', "whose servers' tools are meant", 'default');
  const check = withTools('check')
    .description('load capsule files, and report each fault with its line')
    .argument('<file...>')
    .option('--json', 'print the capsules as loaded')
    .action(checkFiles);
  const create = withTools('new')
    .description("write a capsule that calls these tools, with questions made from the tools' schemas")
    .argument('[file]', 'where to write it, with a test file beside it; default: standard output')
    .requiredOption(
      '--tool <server.tool>',
      'a tool to call; give it once for each step',
      (tool, tools: string[] = []) => [...tools, tool],
    )
    .action(writeNew);
  const test = new Command('test')
    .description("run capsules' test files, offline")
    .argument('[path...]', 'test files, their capsules, or folders; default: the current folder')
    .option('--config <file>', 'default: launchgate.yaml beside the capsule, above it, or in the current folder')
    .action(testFiles);
  const schema = new Command('schema')
    .description('print the JSON Schema of a capsule file, for an editor')
    .option('--test', "that of a capsule's test file")
    .action(printSchema);
  return new Command('capsule')
    .description('work with capsule files')
    .addCommand(check)
    .addCommand(test)
    .addCommand(create)
    .addCommand(schema);
}

async function withServers<T>(
  flags: CapsuleFlags,
  work: (registry: Registry, config: Config) => Promise<T>,
): Promise<T> {
  const { withRegistry } = await import('../app/offline-registry.js');
  const { loadConfig } = await import('../platform/config/load-config.js');
  const config = loadConfig(flags.config, process.env);
  return withRegistry(config, resolve(flags.dataDir), (registry) => work(registry, config));
}

async function checkFiles(files: string[], flags: CapsuleFlags & { json?: boolean }): Promise<void> {
  const { checkCapsules } = await import('../app/check-capsules.js');
  const { formatFault } = await import('../domain/yaml-file.js');
  const checked = await withServers(flags, (registry, config) => checkCapsules(registry, flags.tenant, config, files));
  for (const { source, faults, warnings, unchecked } of checked) {
    for (const fault of faults) console.error(formatFault(fault));
    for (const warning of warnings) console.error(formatFault({ ...warning, message: `warning: ${warning.message}` }));
    for (const reason of unchecked) console.error(`${source.name}: note: some tools were not checked: ${reason}`);
    if (faults.length === 0 && !flags.json) console.log(`${source.name}: ok`);
  }
  const sound = checked.flatMap(({ capsule, faults }) => (capsule && faults.length === 0 ? [capsule] : []));
  if (flags.json) console.log(JSON.stringify(sound, null, 2));
  if (sound.length < checked.length) process.exitCode = 1;
}

async function testFiles(paths: string[], flags: { config?: string }): Promise<void> {
  const { findTestFiles, testCapsule } = await import('../app/test-capsules.js');
  const { reportOf } = await import('../capsule-tests/report.js');
  const files = findTestFiles(paths.length > 0 ? paths : ['.']);
  if (files.length === 0) throw new Error('There is no test file. Write NAME.test.yaml beside a capsule NAME.yaml.');
  const { text, hasPassed } = reportOf(await Promise.all(files.map((file) => testCapsule(file, flags.config))));
  console.log(text);
  if (!hasPassed) process.exitCode = 1;
}

async function writeNew(file: string | undefined, flags: CapsuleFlags & { tool: string[] }): Promise<void> {
  const { newCapsule } = await import('../app/new-capsule.js');
  const name = file === undefined ? flags.tool.join(' ') : basename(file, extname(file));
  const { capsule, test } = await withServers(flags, (registry) =>
    newCapsule(registry, flags.tenant, name, flags.tool),
  );
  if (file === undefined) return void process.stdout.write(capsule);
  if (!/^(\.ya?ml)?$/i.test(extname(file))) throw new Error(`It writes YAML, so name the file ${name}.yaml.`);
  const stem = join(dirname(file), name);
  const texts = { [stem + (extname(file) || '.yaml')]: capsule, [`${stem}.test.yaml`]: test };
  const taken = Object.keys(texts).find((path) => existsSync(path));
  if (taken) throw new Error(`${taken} exists already. Name another file.`);
  await mkdir(dirname(file), { recursive: true });
  for (const [path, text] of Object.entries(texts)) await writeFile(path, text, { flag: 'wx' });
  console.log(`Wrote ${Object.keys(texts).join(' and ')}.`);
}

async function printSchema(flags: { test?: boolean }): Promise<void> {
  const { z } = await import('zod');
  const { CapsuleFile } = await import('../domain/capsule/schema.js');
  const { TestFile } = await import('../capsule-tests/test-file.js');
  const schema = z.toJSONSchema(flags.test ? TestFile : CapsuleFile, { io: 'input', target: 'draft-07' });
  console.log(JSON.stringify(schema, null, 2));
}
