import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isRoot } from './server-account.js';

export type Source =
  /** Debian packages unpacked into our cache: no root, no service, no install scripts. */
  | { via: 'debian-unpack'; packages: string[]; /** Also those that the machine lacks. */ withDependencies?: boolean }
  /** conda-forge packages in an environment in our cache. */
  | { via: 'conda'; packages: string[] }
  /** Installed on the machine; needs root or sudo. */
  | { via: 'apt'; packages: string[] }
  | { via: 'brew'; packages: string[] };

/** Where our cache holds a requirement's packages. A folder is named only once its installation is whole. */
export interface Installed {
  /** Stands for `/`: programs are in `usr/bin` below it. */
  debian?: string;
  /** Programs are in `bin` below it. */
  conda?: string;
}

/** Programs or files that we need from the machine. */
export interface Requirement<Found = unknown> {
  /** Names its folders in the cache. */
  id: string;
  /** For people: "PostgreSQL". */
  title: string;
  /** Looks on the machine and in our cache. Undefined if it is in neither. */
  find(installed: Installed): Promise<Found | undefined>;
  /** Tried in this order, passing over those that the machine has no installer for. */
  sources: Source[];
  /** One more way to get it, for a machine with none of those installers. */
  otherwise?: string;
}

/** Root's cache is outside its home, which the servers' account cannot enter. */
export function cacheDir(): string {
  const { LAUNCHGATE_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  if (LAUNCHGATE_CACHE_DIR) return resolve(LAUNCHGATE_CACHE_DIR);
  return isRoot() ? '/var/cache/launchgate' : join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'launchgate');
}

export const cacheFolder = (id: string, kind: keyof Installed): string => join(cacheDir(), `${id}-${kind}`);

/** Exists while the folder is being filled, and after an installation that was killed. */
export const unfinishedMark = (folder: string): string => `${folder}.unfinished`;

/** Looks, and installs nothing. */
export function locate<Found>(requirement: Requirement<Found>): Promise<Found | undefined> {
  const whole = (kind: keyof Installed): string | undefined => {
    const folder = cacheFolder(requirement.id, kind);
    return existsSync(folder) && !existsSync(unfinishedMark(folder)) ? folder : undefined;
  };
  return requirement.find({ debian: whole('debian'), conda: whole('conda') });
}
