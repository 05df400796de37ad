// Makes a clone runnable: installs the packages and builds, each only when needed. It must import nothing but Node.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE_FOLDERS = ['src', 'workflows', 'activities', 'tools', 'migrations', 'console'];
const BUILD_SETTINGS = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.build.json',
  'tsconfig.client.json',
  'nest-cli.json',
];
const BUILT_FROM = join('dist', '.built-from');

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

function fail(message, code = 1) {
  console.error(message);
  process.exit(code);
}

function checkNode() {
  const wanted = readJson('package.json').engines.node;
  const [major, minor] = process.versions.node.split('.').map(Number);
  const fits = [...wanted.matchAll(/(\^|>=)(\d+)\.(\d+)/g)].some(
    ([, range, least, leastMinor]) =>
      (major === Number(least) && minor >= Number(leastMinor)) || (range === '>=' && major > Number(least)),
  );
  if (!fits) fail(`Launchgate needs Node.js ${wanted}, and this is ${process.versions.node}. Install one of those.`);
}

/** npm writes its own list of what it installed, and does so last. */
function packagesAreCurrent() {
  const listFile = join('node_modules', '.package-lock.json');
  if (!existsSync(listFile)) return false;
  const installed = readJson(listFile).packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional, devOptional }]) =>
      path === '' || (installed[path] ? installed[path].version === version : optional || devOptional),
  );
}

function hashOfSources() {
  const files = SOURCE_FOLDERS.filter(existsSync).flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  const hash = createHash('sha256');
  for (const file of [...BUILD_SETTINGS, ...files].sort()) {
    if (statSync(file, { throwIfNoEntry: false })?.isFile()) hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/** Its output goes to standard error, so that `npm pack --json` and the service's logs stay parsable. */
async function npm(...args) {
  const child = spawn('npm', args, { stdio: ['ignore', 2, 2] });
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const passOn = (signal) => child.kill(signal);
  for (const signal of signals) process.on(signal, passOn);
  const [code] = await once(child, 'exit');
  for (const signal of signals) process.off(signal, passOn);
  if (code !== 0) fail(`"npm ${args.join(' ')}" did not finish. Fix what it reports above, and try again.`, code ?? 1);
}

async function installIfNeeded() {
  if (packagesAreCurrent()) return;
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) {
    fail(
      'node_modules is out of date, and links to a folder that "npm ci" would empty. Update it, or remove the link.',
    );
  }
  console.error('Installing the npm packages');
  await npm('ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error');
}

async function buildIfNeeded() {
  const sources = hashOfSources();
  if (existsSync(BUILT_FROM) && readFileSync(BUILT_FROM, 'utf8') === sources) return;
  console.error('Building');
  await npm('run', '--silent', 'build');
  writeFileSync(BUILT_FROM, sources);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
checkNode();

const { npm_lifecycle_event: script, npm_command: command } = process.env;
if (script !== 'prepare' || ['pack', 'publish'].includes(command)) {
  await installIfNeeded();
  await buildIfNeeded();
} else if (existsSync(join('node_modules', '.bin', 'nest'))) {
  // npm is installing right now. With --omit=dev there is no compiler, and nothing to do.
  await buildIfNeeded();
}
