// npm run demo: from a sentence to a live WordPress site, as a plain client of the REST API.
import { spawnSync } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { defaultDataDir, makeDataDir } from '../../dist/src/platform/host/data-dir.js';
import { freePort } from '../../dist/src/platform/host/ports.js';
import { BIN } from '../../dist/src/platform/package-root.js';
import { findStack, startStack } from './local-stack.js';
import { Narrator, red } from './terminal.js';
import { buildSite, showAddresses } from './walk-through.js';

const flags = new Command('npm run demo --')
  .description('Builds a WordPress site from one sentence, and keeps it up until Ctrl-C.')
  .option('--data-dir <folder>', 'where all data is kept', defaultDataDir())
  .option('--port <port>', 'of the API (default: 3000 if it is free)')
  .option('--exit', 'check the site, then stop; the default with no terminal')
  .option('-y, --yes', 'install what is missing without asking')
  .parse()
  .opts();
const dataDir = resolve(flags.dataDir);
const narrator = new Narrator();
let stack;
let interrupted = false;

async function start() {
  const running = await findStack(dataDir);
  if (running) {
    narrator.say(`Using the Launchgate that is running at ${running.info.api_url}`);
    return running;
  }
  const setup = [BIN, 'setup', '--data-dir', dataDir, ...(flags.yes ? ['--yes'] : [])];
  if (spawnSync(process.execPath, setup, { stdio: ['inherit', 'ignore', 'inherit'] }).status !== 0) process.exit(1);

  await makeDataDir(dataDir);
  await mkdir(join(dataDir, 'logs'), { recursive: true, mode: 0o700 });
  const logFile = join(dataDir, 'logs', 'launchgate.log');
  narrator.say(`Postgres, Temporal, the API and a worker; they log to ${join(dataDir, 'logs')}`);
  const port = flags.port ?? (await freePort([3000]));
  stack = startStack({ command: [process.execPath, BIN, 'dev'], dataDir, port, logFile });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
  return stack.ready;
}

function interrupt() {
  if (!interrupted) console.log('\nStopping. "npm start" brings the site back at the same address.');
  interrupted = true;
  void stack.stop();
}

try {
  narrator.section('Start Launchgate');
  const service = await start();
  await showAddresses(service, narrator, await buildSite(service.api, narrator));
  if (stack && process.stdout.isTTY && !flags.exit) {
    console.log('\nThe site stays up until you press Ctrl-C.');
    await stack.ended;
    if (!interrupted) throw stack.failure('ended');
  } else if (stack) {
    interrupt();
  }
} catch (error) {
  if (!interrupted) console.error(`\n${red('The demo failed.')} ${error.message}`);
  process.exitCode = 1;
} finally {
  await (interrupted ? stack.ended : stack?.stop());
}
