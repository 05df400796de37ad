import { findProgram } from '../../src/platform/host/find-program.js';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { need, setUp } from '../../src/platform/host/set-up.js';

export const chromiumRequirement: Requirement<string> = {
  id: 'chromium',
  title: 'Chromium',
  find: async () =>
    (await findProgram('chromium')) ??
    (await findProgram('google-chrome')) ??
    findProgram('Google Chrome', { folders: ['/Applications/Google Chrome.app/Contents/MacOS'] }),
  // Not unpacked into our cache: Debian's launcher and libraries name absolute paths.
  sources: [{ via: 'apt', packages: ['chromium'] }],
  otherwise: 'Or put chromium or google-chrome on PATH.',
};

/** The path of a real browser, installed if the machine has none. As root it needs `--no-sandbox`. */
export async function chromiumPath(): Promise<string> {
  await setUp([chromiumRequirement], { yes: true });
  return need(chromiumRequirement);
}
