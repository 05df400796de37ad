import { posix } from 'node:path';
import type { Graph } from '../graph.js';
import { textOf } from './files.js';

const MOST_FILES = 5000;
/** More than these cannot be read at a glance. */
const MOST_PARTS = 24;
const MOST_ARROWS = 60;

interface Language {
  files: RegExp;
  /** For each import, the paths that it may mean, without an extension and best first. */
  imports(text: string, file: string, goModule?: string): string[][];
}

const captured = (text: string, form: RegExp): string[] => [...text.matchAll(form)].map(([, name = '']) => name);

const LANGUAGES: Language[] = [
  {
    files: /(?<!\.test|\.spec|\.d)\.[cm]?[jt]sx?$/,
    imports: (text, file) =>
      captured(text, /\b(?:from|import|require) ?\(? ?['"](\.[^'"\n]{0,300})['"]/g).map((name) => {
        const path = posix.join(file, '..', name).replace(/\.[cm]?[jt]sx?$/, '');
        return [path, posix.join(path, 'index')];
      }),
  },
  {
    files: /\.py$/,
    imports: (text, file) =>
      [...text.matchAll(/^[ \t]{0,40}(?:from (\.*)([\w.]*) )?import \(?([\w., ]+)/gm)].flatMap(
        ([, dots = '', from = '', names = '']) =>
          names.split(',').map((name) => {
            const roots = dots ? [posix.join(file, '../'.repeat(dots.length))] : ['', 'src', posix.dirname(file)];
            const modules = [`${from}.${name.trim().split(' ')[0]}`, from].map((each) => each.replaceAll('.', '/'));
            const paths = roots.flatMap((root) => modules.map((module) => posix.join('.', root, module)));
            return paths.flatMap((path) => [path, posix.join(path, '__init__')]);
          }),
      ),
  },
  {
    files: /(?<!_test)\.go$/,
    imports: (text, _, goModule) =>
      captured(text, /^(?:import)?[ \t]{1,8}(?:[\w.]+ )?"([^"\n]+)"/gm)
        .filter((name) => name.startsWith(`${goModule}/`))
        .map((name) => [name.slice(`${goModule}/`.length)]),
  },
];

/** Which part of the repository imports which, by the import lines of JavaScript, TypeScript, Python and Go. */
export async function importGraph(root: string, files: readonly string[]): Promise<{ graph: Graph; notes: string[] }> {
  const all = files.filter((file) => LANGUAGES.some((language) => language.files.test(file)));
  const sources = all.slice(0, MOST_FILES);
  const units = new Set(all.map(unitOf));
  const goMod = files.includes('go.mod') ? await textOf(root, 'go.mod') : undefined;
  const [goModule] = captured(goMod ?? '', /^module (\S+)/gm);

  const links: [from: string, to: string][] = [];
  for (const file of sources) {
    const language = LANGUAGES.find((each) => each.files.test(file));
    for (const paths of language?.imports((await textOf(root, file)) ?? '', file, goModule) ?? []) {
      const to = paths.find((path) => units.has(path));
      if (to !== undefined) links.push([unitOf(file), to]);
    }
  }
  const counted = heaviestFirst(links, partsOf([...new Set(links.flat())]));
  const parts = new Set<string>();
  const arrows = counted
    .filter(({ from, to }) => new Set([...parts, from, to]).size <= MOST_PARTS && parts.add(from).add(to))
    .slice(0, MOST_ARROWS);
  const notes = [
    ...(all.length > sources.length ? [`Only ${sources.length} of its ${all.length} source files were read.`] : []),
    ...(counted.length > arrows.length
      ? [`Shown are the ${arrows.length} most used of ${counted.length} arrows.`]
      : []),
  ];
  return { graph: { arrows }, notes };
}

/** What an import names: a file with no extension, or in Go its folder. */
function unitOf(file: string): string {
  return file.endsWith('.go') ? posix.dirname(file) : file.replace(/\.\w+$/, '');
}

/** The part that each unit is drawn as. The largest folder is opened, again and again, while the parts stay few. */
function partsOf(units: readonly string[]): Map<string, string> {
  const parts = new Map(units.map((unit) => [unit, '']));
  for (;;) {
    const groups = new Map([...new Set(parts.values())].map((part) => [part, [] as string[]]));
    for (const [unit, part] of parts) groups.get(part)?.push(unit);
    const [[folder, members] = ['', []]] = [...groups].sort(([, left], [, right]) => right.length - left.length);
    const depth = folder === '' ? 1 : folder.split('/').length + 1;
    const inner = members.map((unit) => [unit, unit.split('/').slice(0, depth).join('/')] as const);
    const count = groups.size - 1 + new Set(inner.map(([, part]) => part)).size;
    if (members.length < 2 || (groups.size > 1 && count > MOST_PARTS)) return parts;
    for (const [unit, part] of inner) parts.set(unit, part);
  }
}

function heaviestFirst(links: readonly [string, string][], parts: ReadonlyMap<string, string>): Graph['arrows'] {
  const counts = new Map<string, { from: string; to: string; count: number }>();
  for (const link of links) {
    const [from = '', to = ''] = link.map((unit) => parts.get(unit));
    const key = `${from}\0${to}`;
    if (from !== to) counts.set(key, { from, to, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  return [...counts.values()].sort((left, right) => right.count - left.count).map(({ from, to }) => ({ from, to }));
}
