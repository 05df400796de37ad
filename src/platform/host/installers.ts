import { rm, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { inherited } from './child-environment.js';
import { APT_VARIABLES, unpackDebianPackages } from './debian-unpack.js';
import { findProgram } from './find-program.js';
import { cacheFolder, unfinishedMark, type Source } from './requirement.js';
import { commandLine, runProgram } from './run-program.js';
import { isRoot } from './server-account.js';

/** One way to install one requirement. */
export interface Installer {
  /** Completes "installing X …". */
  description: string;
  /** What a person would type to do the same. */
  command: string;
  /** Absent if this machine lacks the package manager, or we lack the right to use it. */
  install?: () => Promise<unknown>;
}

export function installerFor(id: string, source: Source): Promise<Installer> {
  switch (source.via) {
    case 'debian-unpack':
      return debianUnpack(cacheFolder(id, 'debian'), source.packages, source.withDependencies ?? false);
    case 'conda':
      return conda(cacheFolder(id, 'conda'), source.packages);
    case 'apt':
      return apt(source.packages);
    case 'brew':
      return brew(source.packages);
  }
}

async function debianUnpack(folder: string, packages: string[], withDependencies: boolean): Promise<Installer> {
  const available = (await findProgram('apt-get')) && (await findProgram('dpkg'));
  const byHand = [
    commandLine(['mkdir', '-p', folder]),
    commandLine(['cd', folder]),
    commandLine(['apt-get', 'download', ...packages]),
    'for deb in *.deb; do dpkg -x "$deb" .; done',
  ];
  return {
    description: `from Debian's packages into ${folder}`,
    command: withDependencies ? aptCommand(packages) : `(${byHand.join(' && ')})`,
    install: available ? () => fill(folder, () => unpackDebianPackages(folder, packages, withDependencies)) : undefined,
  };
}

async function conda(folder: string, packages: string[]): Promise<Installer> {
  // A shell that has run `micromamba shell init` or `conda init` has a function, and the program's path in a variable.
  const folders = [process.env.MAMBA_EXE, process.env.CONDA_EXE].map((path) => path && dirname(path));
  let program: string | undefined;
  for (const name of ['micromamba', 'mamba', 'conda']) program ??= await findProgram(name, { folders });
  const args = ['create', '--yes', '--prefix', folder, '--override-channels', '--channel', 'conda-forge', ...packages];
  const env = inherited(['CONDA*', 'MAMBA*']);
  return {
    description: `from conda-forge into ${folder}`,
    command: commandLine([basename(program ?? 'micromamba'), ...args]),
    install: program ? () => fill(folder, () => runProgram(program, args, { env })) : undefined,
  };
}

const aptInstall = (packages: string[]): string[] => ['install', '--yes', '--no-install-recommends', ...packages];

function aptCommand(packages: string[]): string {
  const aptGet = isRoot() ? ['apt-get'] : ['sudo', 'apt-get'];
  return `${commandLine([...aptGet, 'update'])} && ${commandLine([...aptGet, ...aptInstall(packages)])}`;
}

async function apt(packages: string[]): Promise<Installer> {
  const available = (await findProgram('apt-get')) && (isRoot() || (await findProgram('sudo')));
  const aptGet = (args: string[]): Promise<string> => {
    const words = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-o', 'DPkg::Lock::Timeout=300', ...args];
    if (isRoot()) return runProgram('env', words, { env: inherited(APT_VARIABLES) });
    // sudo asks for a password on the terminal itself; with none, it must fail and not wait.
    return runProgram('sudo', [...(process.stdin.isTTY ? [] : ['--non-interactive']), 'env', ...words]);
  };
  const install = async (): Promise<void> => {
    // One unreachable repository fails the update; the installation tells whether that mattered.
    await aptGet(['update']).catch(() => {});
    await aptGet(aptInstall(packages));
  };
  return {
    description: isRoot() ? 'with apt-get' : 'with sudo apt-get',
    command: aptCommand(packages),
    install: available ? install : undefined,
  };
}

async function brew(packages: string[]): Promise<Installer> {
  // Homebrew refuses to run as root.
  const program = isRoot() ? undefined : await findProgram('brew');
  const args = ['install', ...packages];
  return {
    description: 'with Homebrew',
    command: commandLine(['brew', ...args]),
    install: program ? () => runProgram(program, args, { env: inherited(['HOMEBREW_*']) }) : undefined,
  };
}

/** A conda environment cannot be moved once made, so a mark beside the folder, not a rename, hides a half-filled one. */
async function fill(folder: string, work: () => Promise<unknown>): Promise<void> {
  await writeFile(unfinishedMark(folder), '');
  await rm(folder, { recursive: true, force: true });
  try {
    await work();
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw error;
  } finally {
    await rm(unfinishedMark(folder));
  }
}
