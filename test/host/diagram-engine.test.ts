import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from '@jest/globals';

const ENGINE = new URL('../../dist/tools/diagram/engine.js', import.meta.url);

it('ends a layout that is late, draws the next, and does not keep the process alive', async () => {
  const script = `
    import('${ENGINE}').then(async ({ Engine }) => {
      const engine = new Engine(1);
      console.log(await engine.render('a -> b').catch(({ message }) => message));
      engine.layoutMs = 60_000;
      console.log((await engine.render('c -> d')).parts.arrows[0].key);
    })`;
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', script], { timeout: 50_000 });
  expect(stdout).toBe('The layout took more than 0.001 s.\n(c -> d)[0]\n');
}, 60_000);
