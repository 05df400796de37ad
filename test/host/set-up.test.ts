import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { commandLine } from '../../src/platform/host/run-program.js';
import { need, setUp } from '../../src/platform/host/set-up.js';
import { launch, launchScript, ordinaryUser, scratchFolder } from './scratch.js';

/** GNU Hello, a small real package. Only our cache is looked in, so the machine's own copy changes nothing. */
const hello = {
  id: 'hello',
  title: 'Hello',
  sources: [{ via: 'debian-unpack', packages: ['hello'] }],
  find: async ({ debian }) => debian && `${debian}/usr/bin/hello`,
};
const setUpHello = (options) => `
  const hello = { ...${JSON.stringify(hello)}, find: ${hello.find} };
  await (await host('set-up')).setUp([hello], ${JSON.stringify(options)}).catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });`;
const greeting = (program) => execFileSync(program, { encoding: 'utf8', env: {} });

let cache;
let lines;
const options = { yes: true, report: (line) => lines.push(line) };
beforeEach(() => {
  cache = process.env.LAUNCHGATE_CACHE_DIR = scratchFolder();
  lines = [];
});

it('uses what the machine has, and says nothing', async () => {
  await setUp([{ ...hello, find: async () => '/usr/bin/hello' }], options);
  expect([lines, readdirSync(cache)]).toEqual([[], []]);
});

it('installs once when two processes set up together', async () => {
  const runs = [1, 2].map(() => launchScript(setUpHello({ yes: true }), { env: process.env }));
  expect(await Promise.all(runs.map((run) => run.exitCode))).toEqual([0, 0]);
  expect(runs.filter((run) => run.output.includes("Installing Hello from Debian's packages"))).toHaveLength(1);
  expect(greeting(await need(hello))).toBe('Hello, world!\n');
});

it('does not trust what a killed installation left', async () => {
  mkdirSync(join(cache, 'hello-debian'));
  writeFileSync(join(cache, 'hello-debian.unfinished'), '');
  await expect(need(hello)).rejects.toThrow('Hello is not installed');
  await setUp([hello], options);
  expect(greeting(await need(hello))).toBe('Hello, world!\n');
});

it('installs the rest when one fails, and reports why with the command', async () => {
  const absent = {
    ...hello,
    id: 'absent',
    title: 'Absent',
    sources: [{ via: 'debian-unpack', packages: ['hello=0'] }],
  };
  const error = await setUp([absent, hello], options).catch((thrown) => thrown);
  expect(error.missing).toEqual([absent]);
  expect(error.message).toMatch(
    /^Absent could not be installed.*was not found.*yourself:\n.*apt-get download hello=0/s,
  );
  expect(readdirSync(cache)).toEqual(['hello-debian']);
});

describe('as an ordinary user', () => {
  let user;
  beforeAll(async () => {
    user = await ordinaryUser();
  });
  const withCache = (name, env = {}) => ({
    ...user,
    env: { ...user.env, XDG_CACHE_HOME: join(user.cwd, name), ...env },
  });
  const installed = (name) => join(user.cwd, name, 'launchgate/hello-debian/usr/bin/hello');

  it('installs nothing with no terminal and no --yes, and prints a command that does', async () => {
    const run = launchScript(setUpHello({}), withCache('unasked'));
    expect(await run.exitCode).toBe(1);
    expect(run.output).toContain('launchgate setup --yes');
    expect(existsSync(join(user.cwd, 'unasked'))).toBe(false);

    await launch('sh', ['-c', run.output.trim().split('\n').at(-1)], user).exitCode;
    expect(greeting(installed('unasked'))).toBe('Hello, world!\n');
  });

  it.each([
    ['y', true],
    ['n', false],
  ])('asks on a terminal, and takes "%s" for an answer', async (answer, installs) => {
    const prelude = `const host = (name) => import('${join(user.root, 'dist/src/platform/host')}/' + name + '.js');`;
    const command = commandLine([user.node, '--input-type=module', '--eval', prelude + setUpHello({})]);
    const run = launch('script', ['--quiet', '--command', command, '/dev/null'], {
      ...withCache(answer, { SHELL: '/bin/sh' }),
      stdio: 'pipe',
    });
    await run.prints(/Hello, from Debian's packages.*Go ahead\?/s);
    run.type(`${answer}\n`);
    await run.exitCode;
    expect(existsSync(installed(answer))).toBe(installs);
  });

  it('lists every way to get Temporal on a machine with no package manager', async () => {
    const script = `
      const { temporalRequirement } = await import('${join(user.root, 'dist/src/app/embedded/temporal.js')}');
      await (await host('set-up')).setUp([temporalRequirement], { yes: true }).catch((error) => console.log(error.message));`;
    const run = launchScript(script, withCache('bare', { PATH: '' }));
    await run.exitCode;
    const prefix = join(user.cwd, 'bare/launchgate/temporal-conda');
    expect(run.output.split('\n').slice(0, 4)).toEqual([
      expect.stringMatching(/^Temporal is not installed, and no package manager/),
      `  micromamba create --yes --prefix ${prefix} --override-channels --channel conda-forge temporalio-cli`,
      '  brew install temporal',
      expect.stringContaining('TEMPORAL_ADDRESS'),
    ]);
  });
});
