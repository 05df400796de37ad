import { execFile } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { need, setUp } from '../../src/platform/host/set-up.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';

const FOLDER = join(PACKAGE_ROOT, 'test', 'peers', 'mcp-clients');
const run = promisify(execFile);

const newNode: Requirement<string> = {
  id: 'node24',
  title: 'Node.js 24',
  find: async ({ conda }) =>
    parseInt(process.versions.node) >= 24 ? join(process.execPath, '..') : conda && join(conda, 'bin'),
  sources: [{ via: 'conda', packages: ['nodejs=24'] }],
  otherwise: 'Or run the tests with Node.js 24.',
};

/** The MCP Inspector and the conformance suite. Each resolves with `{code, stdout, stderr}`. */
export async function installMcpClients(home) {
  await setUp([newNode], { yes: true });
  const installed = join(FOLDER, 'node_modules', '.package-lock.json');
  if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(join(FOLDER, 'package-lock.json')).mtimeMs)
    await run('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: FOLDER });

  const env = { PATH: `${await need(newNode)}${delimiter}${process.env.PATH}`, HOME: home };
  const program = (name) => (args) =>
    run(join(FOLDER, 'node_modules', '.bin', name), args, { cwd: home, env }).then(
      (output) => ({ code: 0, ...output }),
      (failure) => failure,
    );
  return { inspector: program('mcp-inspector'), conformance: program('conformance') };
}
