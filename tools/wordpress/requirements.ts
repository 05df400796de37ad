import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { unpackedLibraries } from '../../src/platform/host/debian-unpack.js';
import { unlessMissing } from '../../src/platform/host/files.js';
import { findProgram, findPrograms } from '../../src/platform/host/find-program.js';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { runProgram, type Command } from '../../src/platform/host/run-program.js';

const PHP_PACKAGES = ['php-cli', 'php-mysql', 'php-gd', 'php-mbstring', 'php-xml'];
/** In the order of loading. Only mysqli is a must. */
const PHP_EXTENSIONS = 'mysqlnd mysqli ctype dom exif fileinfo gd iconv mbstring simplexml xml'.split(' ');
const OLDEST_PHP = 80100;

/** PHP with the extensions that WordPress uses, and none of the machine's php.ini. */
export const phpRequirement: Requirement<Command> = {
  id: 'php',
  title: 'PHP',
  sources: [
    { via: 'debian-unpack', packages: PHP_PACKAGES, withDependencies: true },
    { via: 'apt', packages: PHP_PACKAGES },
  ],
  async find({ debian }) {
    const env = debian ? await unpackedLibraries(debian) : {};
    const programs = [...(await unpackedPhp(debian)), ...(await findPrograms('php', { forServer: true }))];
    for (const program of programs) {
      const args = await phpArguments({ program, args: ['-n'], env }, debian).catch(() => undefined);
      if (args) return { program, args, env };
    }
    return undefined;
  },
};

/** The plain name `php` is a link that only Debian's install scripts make. */
async function unpackedPhp(debian: string | undefined): Promise<string[]> {
  if (!debian) return [];
  const names = (await unlessMissing(readdir(join(debian, 'usr/bin')))) ?? [];
  return names.filter((name) => /^php\d+\.\d+$/.test(name)).map((name) => join(debian, 'usr/bin', name));
}

async function phpArguments({ program, args, env }: Command, debian = '/'): Promise<string[] | undefined> {
  const ask = (options: string[], code: string): Promise<string> =>
    runProgram(program, [...options, '-r', code], { env, timeoutMs: 20_000 });
  const folder = await ask(args, 'echo PHP_EXTENSION_DIR;');
  const withExtensions = [...args];
  const load = (setting: string, name: string): void => {
    const file = [join(debian, folder), folder].map((place) => join(place, `${name}.so`)).find(existsSync);
    if (file) withExtensions.push('-d', `${setting}="${file}"`);
  };
  for (const name of PHP_EXTENSIONS) load('extension', name);
  load('zend_extension', 'opcache');
  const verdict = await ask(
    withExtensions,
    `echo PHP_VERSION_ID >= ${OLDEST_PHP} && class_exists('mysqli') ? 'fit' : '';`,
  );
  return verdict.endsWith('fit') ? withExtensions : undefined;
}

export const mariadbRequirement: Requirement<Command> = {
  id: 'mariadb',
  title: 'MariaDB',
  sources: [
    { via: 'debian-unpack', packages: ['mariadb-server-core'], withDependencies: true },
    { via: 'apt', packages: ['mariadb-server-core'] },
  ],
  async find({ debian }) {
    const folders = ['/usr/sbin', debian && join(debian, 'usr/sbin')];
    const program = await findProgram('mariadbd', { folders, forServer: true });
    if (!program) return undefined;
    if (!debian || !program.startsWith(debian)) return { program, args: ['--no-defaults'] };
    return {
      program,
      args: ['--no-defaults', `--basedir=${join(debian, 'usr')}`],
      env: await unpackedLibraries(debian),
    };
  },
};

export const THEMES = ['twentytwentythree', 'twentytwentytwo', 'twentytwentyone'];
/** WordPress's files link into the last three. */
const CORE_PACKAGES = ['wordpress', 'libjs-cropper', 'libjs-underscore', 'php-getid3'];

/** The folder of WordPress's code. It is unpacked, not installed, because its package would start a web server. */
export const coreRequirement: Requirement<string> = {
  id: 'wordpress',
  title: 'WordPress',
  sources: [{ via: 'debian-unpack', packages: [...CORE_PACKAGES, ...THEMES.map((name) => `wordpress-theme-${name}`)] }],
  find({ debian }) {
    const needed = ['wp-load.php', ...THEMES.map((name) => `wp-content/themes/${name}`)];
    const folders = ['/', debian].flatMap((root) => (root ? [join(root, 'usr/share/wordpress')] : []));
    return Promise.resolve(folders.find((folder) => needed.every((path) => existsSync(join(folder, path)))));
  },
};

export const wordpressRequirements: Requirement[] = [phpRequirement, mariadbRequirement, coreRequirement];
