import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { missingPrograms } from '../missing-programs.js';
import { gitRequirement } from './requirement.js';
import { TenantRepositories } from './tenant-repositories.js';
import { deleteRepository } from './tools/delete-repository.js';
import { scaffold } from './tools/scaffold.js';

export function gitServer({ dataDir }: BuiltInContext): BuiltInServer {
  return {
    name: 'git',
    description: "Makes and deletes local git repositories that hold a project's first files.",
    keepsHostState: true,
    createServer: () =>
      serverWith('git', [scaffold, deleteRepository], (tenant) => new TenantRepositories(dataDir, tenant)),
    unavailable: () => missingPrograms([gitRequirement]),
  };
}
