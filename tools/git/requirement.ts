import { join } from 'node:path';
import { findProgram } from '../../src/platform/host/find-program.js';
import type { Requirement } from '../../src/platform/host/requirement.js';

export const gitRequirement: Requirement<string> = {
  id: 'git',
  title: 'git',
  sources: [
    { via: 'apt', packages: ['git'] },
    { via: 'conda', packages: ['git'] },
    { via: 'brew', packages: ['git'] },
  ],
  find: ({ conda }) => findProgram('git', { folders: [conda && join(conda, 'bin')] }),
};
