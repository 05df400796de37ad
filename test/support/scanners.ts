import { dirname, join } from 'node:path';
import { findProgram } from '../../src/platform/host/find-program.js';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { need, setUp } from '../../src/platform/host/set-up.js';

const requirements = ['trivy', 'osv-scanner'].map((id): Requirement<string> => ({
  id,
  title: id,
  find: ({ conda }) => findProgram(id, { folders: [conda && join(conda, 'bin')] }),
  sources: [
    { via: 'conda', packages: [id] },
    { via: 'brew', packages: [id] },
  ],
}));

/** The folders of real trivy and osv-scanner, for PATH. Neither comes with a database. */
export async function scannerFolders(): Promise<string[]> {
  await setUp(requirements, { yes: true });
  return (await Promise.all(requirements.map(need))).map(dirname);
}
