import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { migrateCommand } from '../../src/cli/migrate.js';
import { apiCommand, workerCommand } from '../../src/cli/roles.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';

/** The text of all that is in src/. */
export const SOURCE = readdirSync(join(PACKAGE_ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => readFileSync(join(PACKAGE_ROOT, 'src', file), 'utf8'))
  .join('\n');

/** The flags of a container's arguments, as the product's own command reads them. It runs nothing. */
export function flagsOf([name, ...args]: string[]) {
  const command = { api: apiCommand, worker: workerCommand, migrate: migrateCommand }[name]();
  expect(command.parseOptions(args)).toEqual({ operands: [], unknown: [] });
  return command.opts();
}

export const unreadVariables = (names: string[]) => names.filter((name) => !new RegExp(`\\b${name}\\b`).test(SOURCE));

export const unservedPaths = (paths: string[]) => paths.filter((path) => !SOURCE.includes(`'${path}'`));
