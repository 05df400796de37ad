import { join, resolve } from 'node:path';
import { Command } from 'commander';
import type { DevInfo, StopRequests } from '../app/embedded/dev-stack.js';
import { readGeneratedKeys } from '../platform/generated-keys.js';
import { signInToken } from '../platform/sign-in-token.js';
import { portOption, untilStopSignal, withServingOptions } from './serving.js';

interface DevFlags {
  config?: string;
  dataDir: string;
  port: number;
  worker: boolean;
  yes?: boolean;
}

/** One Ctrl-C arrives twice under npm: from the terminal, and passed on. */
const SAME_SIGNAL_MS = 500;

export function devCommand(): Command {
  return withServingOptions(new Command('dev'))
    .description('run Postgres, Temporal with its UI, the API and a worker on this machine')
    .addOption(portOption())
    .option('--no-worker', 'run no worker')
    .option('-y, --yes', 'install what is missing without asking')
    .action(async ({ config, port, worker, yes = false, ...flags }: DevFlags) => {
      const { runDevStack } = await import('../app/embedded/dev-stack.js');
      const dataDir = resolve(flags.dataDir);
      await runDevStack(
        { dataDir, port, configFile: config, worker, yes, env: process.env },
        { report, listenForStop, ready: (info) => report(banner(info, dataDir)) },
      );
      // After a hurried stop, calls in flight would keep the process alive.
      process.exit(0);
    });
}

/** Standard output is for the JSON logs. */
function report(line: string): void {
  process.stderr.write(`${line}\n`);
}

function listenForStop(): StopRequests {
  // The servers are in sessions of their own, so a closed terminal would leave them running.
  process.on('SIGHUP', () => process.kill(process.pid, 'SIGTERM'));
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

  const hurry = new Promise<void>((hurryUp) => {
    let firstAt: number | undefined;
    const onSignal = (): void => {
      firstAt ??= Date.now();
      if (Date.now() - firstAt > SAME_SIGNAL_MS) hurryUp();
    };
    process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  });
  const stop = untilStopSignal().then(() => report('Stopping once the calls in flight end. Ctrl-C again to hurry.'));
  return { stop, hurry };
}

function banner({ api_url, temporal_ui_url }: DevInfo, dataDir: string): string {
  const key = process.env.LAUNCHGATE_ADMIN_KEY ? '$LAUNCHGATE_ADMIN_KEY' : `admin_key in ${join(dataDir, 'keys.json')}`;
  const adminKey = process.env.LAUNCHGATE_ADMIN_KEY?.trim() || readGeneratedKeys(dataDir)?.admin_key;
  const rows = {
    Console: adminKey && `${api_url}/#key=${signInToken(adminKey)}`,
    API: api_url,
    'API docs': `${api_url}/docs`,
    'Temporal UI': temporal_ui_url,
    'Admin key': key,
  };
  const lines = Object.entries(rows).flatMap(([label, value]) => (value ? [`  ${label.padEnd(12)} ${value}`] : []));
  return ['', 'Launchgate is ready. Ctrl-C stops it.', '', ...lines, ''].join('\n');
}
