import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { freePort } from '../../src/platform/host/ports.js';
import { BIN, PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { System } from '../support/system.js';
import { until } from '../support/until.js';

const page = readFileSync(join(PACKAGE_ROOT, 'docs/tutorial.md'), 'utf8');
const blocks = [...page.matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, kind, text]) => ({ kind, text }));

/** Only for its folder, and its place on the shared Postgres and Temporal. */
const system = new System();
let dev;

afterAll(async () => {
  if (dev?.kill()) await once(dev, 'exit');
  await system.stop();
});

/** `launchgate` is this build, and `npx` runs the copy that is installed here, so that no registry is asked. */
function installCommands() {
  mkdirSync(system.path('bin'));
  const install = (name, line) => writeFileSync(system.path('bin', name), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  install('launchgate', `exec "${process.execPath}" "${BIN}" "$@"`);
  install(
    'npx',
    `main="${PACKAGE_ROOT}/node_modules/$2/dist/index.js"; shift 2; exec "${process.execPath}" "$main" "$@"`,
  );
  return `${system.path('bin')}:${process.env.PATH}`;
}

it('each file and command of the tutorial does what the page says', async () => {
  const cwd = system.path('project');
  const inherited = Object.entries(process.env).filter(([name]) => !/^LAUNCHGATE_(URL|KEY|DATA|ADMIN)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...(await system.onSharedServers()), PATH: installCommands() };
  let printed = '';
  expect(blocks.map(({ kind }) => kind).join(' ')).toMatch(/^((yaml )?sh text ?)+$/);
  for (const { kind, text } of blocks) {
    if (kind === 'yaml') {
      const file = join(cwd, /^# (.*)/.exec(text)[1]);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    } else if (kind === 'text') {
      for (const line of text.trim().split('\n')) expect(printed).toContain(line);
    } else if (text === 'launchgate dev\n') {
      printed = '';
      dev = spawn('launchgate', ['dev', '--port', String(await freePort())], { cwd, env });
      for (const stream of [dev.stdout, dev.stderr]) stream.on('data', (chunk) => (printed += chunk));
      await until('dev to be ready', () => dev.exitCode !== null || printed.includes('Launchgate is ready'));
    } else {
      const { status, stdout } = spawnSync('sh', ['-ec', `exec 2>&1\n${text}`], { cwd, env, encoding: 'utf8' });
      printed = stdout;
      expect(status === 0 || `${text}${printed}`).toBe(true);
    }
  }
}, 180_000);
