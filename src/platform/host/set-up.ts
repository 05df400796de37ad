import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { installerFor, type Installer } from './installers.js';
import { withLock } from './lock.js';
import { cacheDir, locate, type Requirement } from './requirement.js';
import { isRoot, serversCanReach } from './server-account.js';

export interface SetUpOptions {
  /** Install without asking. Root is never asked. */
  yes?: boolean;
  /** Gets progress, a line at a time. Default: standard error. */
  report?: (line: string) => void;
}

/** Its message says what is missing, why it was not installed, and the command that installs it. */
export class MissingRequirements extends Error {
  readonly missing: Requirement[];

  constructor(problems: Map<Requirement, string>) {
    super([...problems.values()].join('\n\n'));
    this.missing = [...problems.keys()];
  }
}

const HEARTBEAT_S = 10;

/** Uses what the machine has and installs the rest. Installs all that it can before it reports what it could not. */
export async function setUp(requirements: readonly Requirement[], options: SetUpOptions = {}): Promise<void> {
  const { yes = false, report = (line) => void process.stderr.write(`${line}\n`) } = options;
  const found = await Promise.all(requirements.map(locate));
  const missing = await Promise.all(requirements.filter((_, index) => found[index] === undefined).map(withInstallers));
  const installable = missing.filter(({ usable }) => usable.length > 0);
  const allowed = installable.length > 0 && (yes || isRoot() || (await askToInstall(installable)));

  const problems = new Map<Requirement, string>();
  for (const entry of missing) {
    const fail = (problem: string): unknown => problems.set(entry.requirement, problem);
    if (!allowed || entry.usable.length === 0) fail(describeMissing(entry));
    else await install(entry, report).catch((error: Error) => fail(describeFailure(entry, error)));
  }
  if (problems.size > 0) throw new MissingRequirements(problems);
}

/** What `find` gives, for code that runs after set-up. Installs nothing: if it is missing, the error has the command. */
export async function need<Found>(requirement: Requirement<Found>): Promise<Found> {
  const found = await locate(requirement);
  if (found !== undefined) return found;
  throw new MissingRequirements(new Map([[requirement, describeMissing(await withInstallers(requirement))]]));
}

interface Missing {
  requirement: Requirement;
  installers: Installer[];
  usable: Installer[];
}

async function withInstallers(requirement: Requirement): Promise<Missing> {
  const installers = await Promise.all(requirement.sources.map((source) => installerFor(requirement.id, source)));
  return { requirement, installers, usable: installers.filter(({ install }) => install) };
}

async function askToInstall(missing: Missing[]): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const list = missing.map(({ requirement, usable }) => {
    return `  ${requirement.title}, ${usable.map(({ description }) => description).join(', or else ')}\n`;
  });
  process.stderr.write(`Launchgate needs to install:\n${list.join('')}`);
  // Not in raw mode, so that Ctrl-C stays a signal.
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('no')));
  try {
    return /^(y|yes|)$/i.test((await Promise.race([terminal.question('Go ahead? [Y/n] '), closed])).trim());
  } finally {
    terminal.close();
  }
}

async function install({ requirement, usable }: Missing, report: (line: string) => void): Promise<void> {
  await mkdir(cacheDir(), { recursive: true }).catch((error: Error) => {
    throw new Error(`${error.message}. Set LAUNCHGATE_CACHE_DIR to a folder that you can write to.`);
  });
  if (!(await serversCanReach(cacheDir()))) {
    throw new Error(`Servers do not run as root, and cannot enter ${cacheDir()}. Set LAUNCHGATE_CACHE_DIR elsewhere.`);
  }
  const tryEach = async (): Promise<void> => {
    // The process that we waited for may have installed it.
    if ((await locate(requirement)) !== undefined) return;
    const failures: string[] = [];
    for (const installer of usable) {
      try {
        return await installWithProgress(requirement, installer, report);
      } catch (error) {
        report('  that failed');
        failures.push((error as Error).message);
      }
    }
    throw new Error(failures.join('\n'));
  };
  await withLock(join(cacheDir(), 'install.lock'), tryEach, (pid) =>
    report(`Waiting for the installation in process ${pid}`),
  );
}

async function installWithProgress(
  requirement: Requirement,
  installer: Installer,
  report: (line: string) => void,
): Promise<void> {
  const began = Date.now();
  const elapsed = (): string => `${Math.round((Date.now() - began) / 1000)} s`;
  report(`Installing ${requirement.title} ${installer.description}`);
  const heartbeat = setInterval(() => report(`  still working (${elapsed()})`), HEARTBEAT_S * 1000);
  try {
    await installer.install?.();
  } finally {
    clearInterval(heartbeat);
  }
  if ((await locate(requirement)) === undefined) {
    throw new Error(`The packages were installed ${installer.description}, but it is not among them.`);
  }
  report(`  done (${elapsed()})`);
}

const commands = (installers: Installer[]): string => installers.map(({ command }) => `  ${command}`).join('\n');

function describeMissing({ requirement, installers, usable }: Missing): string {
  const what = `${requirement.title} is not installed`;
  if (usable.length > 0) {
    return `${what}. Run "npx launchgate setup --yes", or install it yourself:\n${commands(usable.slice(0, 1))}`;
  }
  const why = `${what}, and no package manager that offers it can be used here. Get one, and run its line:`;
  return [why, commands(installers), requirement.otherwise].filter(Boolean).join('\n');
}

function describeFailure({ requirement, usable }: Missing, error: Error): string {
  return `${requirement.title} could not be installed. ${error.message}\nTo install it yourself:\n${commands(usable.slice(0, 1))}`;
}
