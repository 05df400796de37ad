import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { connect, newDataDir } from './connect.js';

const TITLE = `L'Atelier "Nord": A\\B #1 $&`;
let dataDir, worker, environment;

const filesFor = (title) => [
  { path: 'README.md', content: `# ${title}\n` },
  { path: 'config/site.json', json: { title } },
];
const scaffold = (files = filesFor(TITLE), tenant) =>
  worker.call('git.scaffold', { repository: 'promo', message: 'Describe the site', files }, tenant);
const git = (path, ...args) =>
  execFileSync('git', ['-C', path, ...args], { encoding: 'utf8', env: { PATH: process.env.PATH } }).trim();

beforeEach(async () => {
  environment = { ...process.env };
  dataDir = await newDataDir();
  worker = await connect(dataDir);
});

afterEach(async () => {
  process.env = environment;
  await worker.stop();
  await rm(dirname(dataDir), { recursive: true });
});

it('makes one commit, however often and however close together it is asked', async () => {
  const results = await Promise.all([scaffold(), scaffold(), scaffold()]);
  const { path, commit } = results[0];
  expect(results.map((result) => result.changed).sort()).toEqual([false, false, true]);
  expect(git(path, 'log', '--format=%H %an: %s', 'main')).toBe(`${commit} Launchgate: Describe the site`);
  expect(JSON.parse(git(path, 'show', 'HEAD:config/site.json'))).toEqual({ title: TITLE });
  expect(git(path, 'status', '--porcelain')).toBe('');
});

it("commits a change, and leaves a person's own work out of it", async () => {
  const { path } = await scaffold();
  await writeFile(join(path, 'notes.txt'), 'mine');
  git(path, 'add', 'notes.txt');
  expect(await scaffold(filesFor('Winter'))).toMatchObject({ changed: true });
  expect(git(path, 'rev-list', '--count', 'HEAD')).toBe('2');
  expect(git(path, 'status', '--porcelain')).toBe('A  notes.txt');
});

it('does not overwrite an edit that is not committed', async () => {
  const { path } = await scaffold();
  await writeFile(join(path, 'README.md'), 'mine');
  await expect(scaffold(filesFor('Winter'))).rejects.toThrow('README.md has changes that are not committed');
  expect(await readFile(join(path, 'README.md'), 'utf8')).toBe('mine');
});

it("ignores the user's git configuration and variables", async () => {
  const home = dirname(dataDir);
  await mkdir(join(home, '.config/git'), { recursive: true });
  await writeFile(join(home, '.config/git/ignore'), '*\n');
  await writeFile(join(home, '.gitconfig'), 'this would stop git');
  Object.assign(process.env, { HOME: home, GIT_INDEX_FILE: join(home, 'index'), GIT_AUTHOR_NAME: 'Someone' });
  const { path } = await scaffold();
  expect(git(path, 'log', '--format=%an')).toBe('Launchgate');
  expect(git(path, 'ls-files')).toBe('README.md\nconfig/site.json');
});

it("clears the locks of a call that was killed, but not those of a person's git", async () => {
  const { path } = await scaffold();
  await writeFile(join(path, '.git/index.lock'), '');
  await expect(scaffold(filesFor('Winter'))).rejects.toThrow('index.lock');
  await writeFile(join(path, '.git/launchgate-busy'), '');
  expect(await scaffold(filesFor('Winter'))).toMatchObject({ changed: true });
});

it.each(['../outside', '/outside', '.git/config', 'a/.GIT/config', 'a//b'])('refuses the path %s', async (path) => {
  await expect(scaffold([{ path, content: '' }])).rejects.toThrow('outside .git');
});

it('does not write through a link', async () => {
  const { path } = await scaffold();
  await symlink(dirname(dataDir), join(path, 'out'));
  await expect(scaffold([{ path: 'out/file', content: '' }])).rejects.toThrow('is a link');
  expect(existsSync(join(dirname(dataDir), 'file'))).toBe(false);
});

it("deletes only the tenant's own repository, and succeeds when it is gone", async () => {
  const remove = (tenant) => worker.call('git.delete_repository', { repository: 'promo' }, tenant);
  const [ours, theirs] = [await scaffold(undefined, 'a.b'), await scaffold(undefined, 'a/b')];
  expect([await remove('a.b'), await remove('a.b')]).toEqual([{ removed: true }, { removed: false }]);
  expect([existsSync(ours.path), existsSync(theirs.path)]).toEqual([false, true]);
  await remove('a/b');
  expect(await readdir(join(dataDir, 'repositories'))).toEqual([]);
});
