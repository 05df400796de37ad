import { mkdir, readdir, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { inherited } from './child-environment.js';
import { unlessMissing } from './files.js';
import { runProgram } from './run-program.js';

export const APT_VARIABLES = ['APT_CONFIG'];

const aptGet = (args: string[], cwd?: string): Promise<string> =>
  runProgram('apt-get', args, { cwd, env: { ...inherited(APT_VARIABLES), LC_ALL: 'C' } });

/** Unpacks Debian packages below `folder`. Needs no root, and changes nothing outside that folder. */
export async function unpackDebianPackages(
  folder: string,
  packages: string[],
  withDependencies: boolean,
): Promise<void> {
  const downloads = join(folder, '.downloads');
  await mkdir(join(downloads, 'lists', 'partial'), { recursive: true });
  const download = async (options: string[]): Promise<void> => {
    const lacking = withDependencies ? await lackingDependencies(packages, options) : [];
    await aptGet([...options, 'download', ...new Set([...packages, ...lacking])], downloads);
  };
  try {
    await download([]);
  } catch {
    // The machine's package lists may be absent or stale, and only root may refresh those: use lists of our own.
    const ownLists = ['-o', `Dir::State::Lists=${join(downloads, 'lists')}`, '-o', `Dir::Cache=${downloads}`];
    await aptGet([...ownLists, 'update']);
    await download(ownLists);
  }
  for (const file of await readdir(downloads)) {
    if (file.endsWith('.deb')) await runProgram('dpkg', ['-x', join(downloads, file), folder]);
  }
  await rm(downloads, { recursive: true });
}

async function lackingDependencies(packages: string[], options: string[]): Promise<string[]> {
  const simulate = [...options, 'install', '--simulate', '--no-install-recommends', ...packages];
  const plan = await aptGet(simulate);
  return plan.match(/(?<=^Inst )\S+/gm) ?? [];
}

/** The environment in which unpacked programs find the libraries that were unpacked with them. */
export async function unpackedLibraries(folder: string): Promise<{ LD_LIBRARY_PATH: string }> {
  const paths = [join(folder, 'usr/lib')];
  for (const parent of [join(folder, 'usr/lib'), join(folder, 'lib')]) {
    const names = (await unlessMissing(readdir(parent))) ?? [];
    paths.push(...names.filter((name) => name.includes('-linux-')).map((name) => join(parent, name)));
  }
  return { LD_LIBRARY_PATH: paths.join(delimiter) };
}
