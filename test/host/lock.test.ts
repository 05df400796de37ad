import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { tryLock } from '../../src/platform/host/lock.js';
import { launchScript, scratchFolder } from './scratch.js';

it('names a living holder, and is free as soon as that holder is killed', async () => {
  const lock = join(scratchFolder(), 'lock');
  const holder = launchScript(`
    await (await host('lock')).tryLock(${JSON.stringify(lock)});
    console.log('held');
    setInterval(() => {}, 1000);`);
  await holder.prints(/held/);
  expect(await tryLock(lock)).toEqual({ heldBy: holder.pid });
  await holder.stop('SIGKILL');
  expect(await tryLock(lock)).toHaveProperty('release');
});

it('is not held by a later process that has the pid of a dead holder', async () => {
  const lock = join(scratchFolder(), 'lock');
  symlinkSync(`${process.pid}@an-earlier-start`, lock);
  expect(await tryLock(lock)).toHaveProperty('release');
});

it('lets one process in at a time, also when all find a dead holder', async () => {
  const cwd = scratchFolder();
  symlinkSync('1@an-earlier-start', join(cwd, 'lock'));
  writeFileSync(join(cwd, 'count'), '0');
  const addTen = `
    const { readFile, writeFile } = await import('node:fs/promises');
    const { withLock } = await host('lock');
    const addOne = async () => writeFile('count', String(Number(await readFile('count', 'utf8')) + 1));
    await Promise.all(Array.from({ length: 10 }, () => withLock('lock', addOne)));`;
  const codes = await Promise.all([1, 2, 3].map(() => launchScript(addTen, { cwd }).exitCode));
  expect(codes).toEqual([0, 0, 0]);
  expect(readFileSync(join(cwd, 'count'), 'utf8')).toBe('30');
});
