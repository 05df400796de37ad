import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { idOfFile, loadFile } from '../domain/capsule/load.js';
import type { Capsule } from '../domain/capsule/schema.js';
import { suggestion } from '../domain/wording.js';
import { formatFault, type FileFault, type YamlFile } from '../domain/yaml-file.js';
import { PACKAGE_ROOT } from '../platform/package-root.js';
import { readYaml } from '../platform/read-yaml.js';
import { readSkeleton } from './read-skeleton.js';

export const BUILT_IN_CAPSULES = join(PACKAGE_ROOT, 'capsules');

export interface LoadedFile {
  id: string;
  source: YamlFile;
  /** Undefined where there are faults. */
  capsule?: Capsule;
  faults: FileFault[];
  /** The folders that it names in `files()`. */
  folders?: string[];
}

export const TEST_FILE = /\.test\.(ya?ml|json)$/i;

/** Test files, the configuration and an editor's schemas may lie among the capsules. */
export function isCompanion(file: string): boolean {
  return TEST_FILE.test(file) || /(^launchgate|\.schema)\.\w+$/i.test(basename(file));
}

export function readFolder(folder: string): YamlFile[] {
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch {
    return [];
  }
  return names
    .filter((name) => /^[^.~#].*\.(ya?ml|json)$/i.test(name) && !isCompanion(name))
    .sort()
    .map((name) => readYaml(join(folder, name)));
}

/**
 * Loads layers of files, in which a later layer overrides an earlier one by id. A broken file still overrides, so that
 * a typo in an operator's version never brings the built-in one back. With `only`, gives just that capsule.
 */
export function loadCapsules(layers: readonly (readonly YamlFile[])[], only?: string): LoadedFile[] {
  const sources = new Map<string, YamlFile>();
  const twins: LoadedFile[] = [];
  for (const layer of layers) {
    const inLayer = new Map<string, YamlFile>();
    for (const source of layer) {
      const id = idOfFile(source);
      const first = inLayer.get(id);
      if (!first) inLayer.set(id, source);
      else
        twins.push({
          id,
          source,
          faults: [source.locate({ path: ['id'], message: `the id "${id}" is taken by ${first.name}` })],
        });
    }
    for (const [id, source] of inLayer) sources.set(id, source);
  }

  const loaded = new Map<string, LoadedFile>();
  const load = (id: string, source: YamlFile, through: readonly string[]): LoadedFile => {
    const chain = [...through, id];
    const find = (name: string): Capsule | string => {
      if (chain.includes(name))
        return `capsules provision each other: ${[...chain.slice(chain.indexOf(name)), name].join(' -> ')}`;
      const provider = sources.get(name);
      if (!provider) return `unknown capsule "${name}"${suggestion(name, sources.keys())}`;
      const { capsule, faults } = load(name, provider, chain);
      return capsule ?? `"${name}" cannot be loaded: ${faults[0]?.message}`;
    };
    const file = loaded.get(id) ?? loadOne(id, source, find);
    loaded.set(id, file);
    return file;
  };
  const wanted = [...sources].filter(([id]) => only === undefined || id === only);
  return [...wanted.map(([id, source]) => load(id, source, [])), ...(only === undefined ? twins : [])];
}

/** Loads one file as the service would, beside its neighbours and the capsules of `folders`. */
export function loadBeside(file: string, folders: readonly string[]): LoadedFile {
  const source = readYaml(file);
  // Parsing every other file is most of the work, and few capsules need one.
  const needsOthers = source.text.includes('provisioning_capsule');
  const layers = needsOthers
    ? [...new Set([BUILT_IN_CAPSULES, ...folders, dirname(resolve(file))])].map(readFolder)
    : [];
  const [loaded] = loadCapsules([...layers, [source]], idOfFile(source));
  return loaded ?? { id: idOfFile(source), source, faults: source.faults };
}

function loadOne(id: string, source: YamlFile, find: (id: string) => Capsule | string): LoadedFile {
  if (source.faults.length > 0) return { id, source, faults: source.faults };
  const home = dirname(source.name);
  const folders: string[] = [];
  const { value: capsule, faults = [] } = loadFile(source, find, (folder) => readSkeleton(home, folder, folders));
  // A skeleton that several steps use is checked for each.
  const located = new Map(faults.map((fault) => source.locate(fault)).map((fault) => [formatFault(fault), fault]));
  const inOrder = [...located.values()].sort(
    (left, right) => left.file.localeCompare(right.file) || left.line - right.line,
  );
  return { id, source, capsule, folders, faults: inOrder };
}
