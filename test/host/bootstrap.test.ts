import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from '@jest/globals';
import { launch, projectRoot, scratchFolder } from './scratch.js';

/** A fresh clone of a tiny project that uses our script. Its build is a shell line; its one package is a local folder. */
function tinyClone({ node = '>=20.0', build = 'mkdir -p dist && cat src/* > dist/all' } = {}) {
  const root = scratchFolder();
  const write = (file, content) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), typeof content === 'string' ? content : JSON.stringify(content));
  };
  const dependencies = { local: 'file:local' };
  write('package.json', { type: 'module', engines: { node }, scripts: { build }, dependencies });
  write('package-lock.json', {
    lockfileVersion: 3,
    packages: {
      '': { dependencies },
      local: { version: '1.0.0' },
      'node_modules/local': { resolved: 'local', link: true },
    },
  });
  write('local/package.json', { name: 'local', version: '1.0.0' });
  write('src/a', 'a');
  cpSync(join(projectRoot, 'scripts/bootstrap.js'), join(root, 'scripts/bootstrap.js'));
  const bootstrap = async () => {
    const env = { PATH: process.env.PATH, HOME: root, npm_config_update_notifier: 'false' };
    const run = launch(process.execPath, [join(root, 'scripts/bootstrap.js')], { env });
    return { code: await run.exitCode, output: run.output };
  };
  return { root, write, bootstrap, built: () => readFileSync(join(root, 'dist/all'), 'utf8') };
}

it('installs and builds a fresh clone, then does nothing until a source is added or removed', async () => {
  const { root, write, bootstrap, built } = tinyClone();
  expect((await bootstrap()).code).toBe(0);
  expect([existsSync(join(root, 'node_modules/local')), built()]).toEqual([true, 'a']);
  expect(await bootstrap()).toEqual({ code: 0, output: '' });

  write('src/b', 'b');
  expect([await bootstrap(), built()]).toEqual([{ code: 0, output: 'Building\n' }, 'ab']);
  rmSync(join(root, 'src/a'));
  await bootstrap();
  expect(built()).toBe('b');
});

it('does not take a failed build for a finished one', async () => {
  const { bootstrap } = tinyClone({ build: 'mkdir -p dist && exit 3' });
  const failure = { code: 3, output: expect.stringContaining('did not finish') };
  expect([await bootstrap(), await bootstrap()]).toEqual([failure, failure]);
});

it('never empties a node_modules that is a link to elsewhere', async () => {
  const { root, bootstrap } = tinyClone();
  symlinkSync(scratchFolder(), join(root, 'node_modules'));
  expect(await bootstrap()).toEqual({ code: 1, output: expect.stringContaining('remove the link') });
});

it('names the Node.js versions that it needs', async () => {
  const { bootstrap } = tinyClone({ node: '^18.1 || >=999.0' });
  expect(await bootstrap()).toEqual({ code: 1, output: expect.stringContaining('needs Node.js ^18.1 || >=999.0') });
});
