import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import semver from 'semver';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';

const NESTING = 'node_modules/';
const read = (...path: string[]) => readFileSync(join(PACKAGE_ROOT, ...path), 'utf8');
const peers = ['test/peers', 'bench/speed/peers'].flatMap((parent) =>
  readdirSync(join(PACKAGE_ROOT, parent)).map((name) => join(parent, name)),
);
const folders = ['.', ...peers.filter((folder) => existsSync(join(PACKAGE_ROOT, folder, 'package.json')))];

/** As Node finds it: in the package's own node_modules, or the nearest above. */
function seenFrom(packages, path: string, name: string) {
  const found = packages[join(path, NESTING, name)];
  return found ?? (path === '.' ? undefined : seenFrom(packages, dirname(path), name));
}

/** npm 11 installs from a lockfile with such a peer. npm 10, which Node.js 20 and 22 ship, refuses all of it. */
function unmetPeers(packages, { overrides = {}, dependencies, devDependencies }): string[] {
  const own = { ...dependencies, ...devDependencies };
  return Object.entries(packages).flatMap(([path, { peerDependencies = {}, peerDependenciesMeta }]) => {
    const owner = path.split(NESTING).at(-1);
    return Object.entries(peerDependencies).flatMap(([name, asked]) => {
      const range = (overrides[owner]?.[name] ?? overrides[name] ?? asked).replace(/^\$(.+)/, (_, like) => own[like]);
      const version = seenFrom(packages, path || '.', name)?.version;
      const isMet = version ? semver.satisfies(version, range) : peerDependenciesMeta?.[name]?.optional;
      return isMet ? [] : `${owner} wants ${name}@${range}, and gets ${version ?? 'none'}`;
    });
  });
}

describe.each(folders)('the lockfile in %s', (folder) => {
  const { packages } = JSON.parse(read(folder, 'package-lock.json'));
  const manifest = JSON.parse(read(folder, 'package.json'));

  it('meets or overrides every peer range', () => expect(unmetPeers(packages, manifest)).toEqual([]));

  it("has its manifest's dependencies", () => {
    for (const kind of ['dependencies', 'devDependencies']) expect(packages[''][kind]).toEqual(manifest[kind]);
  });

  it("installs from the user's own registry, and checks what it gets", () => {
    const tied = Object.entries(packages).filter(([path, entry]) => path && (entry.resolved || !entry.integrity));
    expect(tied.map(([path]) => path)).toEqual([]);
    expect(read(folder, '.npmrc')).toContain('omit-lockfile-registry-resolved=true');
  });
});

it('finds the peers that npm 10 refuses', () => {
  const packages = {
    'node_modules/a': { peerDependencies: { b: '^1', c: '^1' } },
    'node_modules/a/node_modules/d': {
      peerDependencies: { b: '^1', c: '^1' },
      peerDependenciesMeta: { b: { optional: true }, c: { optional: true } },
    },
    'node_modules/b': { version: '2.0.0' },
  };
  expect(unmetPeers(packages, { overrides: { a: { b: '$b' } }, dependencies: { b: '2.0.0' } })).toEqual([
    'a wants c@^1, and gets none',
    'd wants b@^1, and gets 2.0.0',
  ]);
});
