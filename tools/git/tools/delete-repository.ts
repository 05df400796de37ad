import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { ownName, unlessAnotherPlans } from '../../tenant-scope.js';
import type { TenantRepositories } from '../tenant-repositories.js';

export const deleteRepository = defineTool({
  name: 'delete_repository',
  title: 'Delete a repository',
  description: 'Deletes a repository that scaffold made, with its history, for good. Succeeds if it is already gone.',
  effect: 'destructive',
  input: z.strictObject({ repository: ownName }),
  output: z.object({ removed: z.boolean() }),
  run: async ({ repository }, repositories: TenantRepositories, { planId }) => ({
    removed: await repositories.remove(unlessAnotherPlans(repository, planId)),
  }),
});
