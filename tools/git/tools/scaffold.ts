import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { ownName, unlessAnotherPlans } from '../../tenant-scope.js';
import type { TenantRepositories } from '../tenant-repositories.js';

const isPlainSegment = (segment: string): boolean =>
  /^[\w.@+ -]+$/.test(segment) && !/^(\.|\.\.|\.git)$/i.test(segment);

const path = z
  .string()
  .max(200)
  .refine((value) => value.split('/').every(isPlainSegment), 'use a path such as docs/index.md, outside .git');

const file = z.union([
  z.strictObject({ path, content: z.string() }),
  z.strictObject({ path, json: z.record(z.string(), z.unknown()).describe('Written as a JSON document.') }),
]);

export const scaffold = defineTool({
  name: 'scaffold',
  title: 'Scaffold a repository',
  description:
    'Makes a git repository on this machine, if need be, and commits these files to it. ' +
    'It makes no commit when they are unchanged, and never overwrites an edit that is not committed.',
  effect: 'write',
  input: z.strictObject({
    repository: ownName.describe("The repository's name within the tenant, such as the plan's id."),
    message: z.string().trim().min(1).max(2000),
    files: z
      .array(z.union([file, z.array(file).describe("Several, such as an earlier step's result.")]))
      .refine((files) => files.flat().length > 0 && files.flat().length <= 500, 'give 1 to 500 files')
      .refine(
        (files) => new Set(files.flat().map(({ path }) => path)).size === files.flat().length,
        'name each path once',
      ),
  }),
  output: z.object({ path: z.string(), commit: z.string(), changed: z.boolean() }),
  run({ repository, message, files }, repositories: TenantRepositories, { planId }) {
    const texts = files
      .flat()
      .map((file) => ('json' in file ? { path: file.path, content: `${JSON.stringify(file.json, null, 2)}\n` } : file));
    return repositories.commit(unlessAnotherPlans(repository, planId), texts, message);
  },
});
