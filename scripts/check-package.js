// Installs Launchgate into empty folders, from `npm pack` and from a git URL, and from each builds the demo's site,
// opens the console and imports the client.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { freePort } from '../dist/src/platform/host/ports.js';
import { removeDataDir } from '../dist/src/platform/host/server-folder.js';
import { startStack } from './demo/local-stack.js';
import { Narrator } from './demo/terminal.js';
import { buildSite } from './demo/walk-through.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'launchgate-package-'));
chmodSync(scratch, 0o755);

// What npm set for this script, and the caller's own servers, must not reach the installation under test.
const NOT_PASSED_ON = /^(npm_(package|lifecycle|command|config_local_prefix)|DATABASE_URL$|TEMPORAL_ADDRESS$)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_PASSED_ON.test(name)));
const npm = (cwd, ...args) => execFileSync('npm', [...args, '--loglevel=error'], { cwd, env, encoding: 'utf8' });

const origins = {
  tarball: () => join(scratch, npm(root, 'pack', '--pack-destination', scratch).trim().split('\n').at(-1)),
  // This installs the last commit, not the working tree.
  git: () => `git+${pathToFileURL(root).href.replace(/\/$/, '')}`,
};

async function check(origin) {
  const folder = join(scratch, origin);
  const dataDir = join(folder, 'data');
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  npm(folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', origins[origin]());
  const stack = startStack({
    command: [join(folder, 'node_modules', '.bin', 'launchgate'), 'dev', '--yes'],
    dataDir,
    port: await freePort(),
    logFile: join(folder, 'dev.log'),
    cwd: folder,
    env,
  });
  try {
    const { api } = await stack.ready;
    const plan = await buildSite(api, new Narrator(() => {}));
    if (!(await fetch(plan.url)).ok) throw new Error('the console is not served');
    execFileSync(process.execPath, ['--input-type=module', '--eval', "import { Launchgate } from 'launchgate'"], {
      cwd: folder,
    });
    console.log(`ok    ${origin}: built ${plan.outputs.site_url}`);
  } finally {
    await stack.stop();
  }
  await removeDataDir(dataDir);
}

let failed = 0;
for (const origin of Object.keys(origins)) {
  await check(origin).catch((error) => {
    failed += 1;
    console.log(`FAIL  ${origin}: ${error.message}`);
  });
}
if (failed) console.log(`logs and data: ${scratch}`);
else await removeDataDir(scratch);
console.log(`${Object.keys(origins).length - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
