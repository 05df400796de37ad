import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { oneLine } from '../../plain-text.js';
import { ownName, unlessAnotherPlans } from '../../tenant-scope.js';
import type { Creations } from '../creations.js';
import { Removal, repository } from '../fields.js';
import { Repository, type Forge } from '../forge.js';
import { pushCommit } from '../push-commit.js';
import type { Workplace } from '../workplace.js';

/** A request that got no answer may have made nothing: it accounts only for a repository with nothing in it. */
async function isOwn(creations: Creations, found: Repository): Promise<boolean> {
  const creation = await creations.find(['repository', found.name]);
  const isUnused = (found.empty ?? found.size === 0) && !found.open_issues_count;
  return creation?.note === String(found.id) || (creation?.note === null && isUnused);
}

export async function refuseIfTaken(forge: Forge, creations: Creations, name: string): Promise<void> {
  const found = await forge.findRepository(name);
  if (found && !(await isOwn(creations, found)))
    throw new Error(`${forge.settings.organization} already has a repository "${name}". Choose another name.`);
}

export const listRepositories = defineTool({
  name: 'list_repositories',
  title: 'List repositories',
  description: "Lists the repositories of the forge's organization.",
  effect: 'read',
  openWorld: true,
  input: z.strictObject({}),
  output: z.object({ repositories: z.array(z.string()) }),
  async run(_, workplace: Workplace, call) {
    const { forge } = workplace.open(call);
    const found = await forge.api.list(`${forge.organizationPath}/repos`, Repository);
    return { repositories: found.map(({ name }) => name) };
  },
});

export const createRepository = defineTool({
  name: 'create_repository',
  title: 'Create a repository on the forge',
  description: "Makes an empty repository in the forge's organization, on Gitea or GitHub.",
  effect: 'write',
  openWorld: true,
  input: z.strictObject({
    repository,
    description: z.string().max(350).default(''),
    private: z.boolean().default(true),
    if_exists: z.enum(['fail', 'use']).default('fail').describe('For one that this plan did not make.'),
  }),
  output: z.object({
    repository: z.string(),
    url: z.string(),
    clone_url: z.string(),
    created: z.boolean().describe('By this plan.'),
  }),
  async run({ repository: name, description, if_exists, ...rest }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    const thing = ['repository', name] as const;
    const details = { description: oneLine(description, 350), private: rest.private };
    if (if_exists === 'fail') await refuseIfTaken(forge, creations, name);
    const earlier = await forge.findRepository(name);
    if (!earlier) {
      const path = `${forge.organizationPath}/repos`;
      await creations.make(thing, () => forge.api.change('POST', path, { name, ...details, default_branch: 'main' }));
    }
    const found = earlier ?? (await forge.repository(name));
    const created = !earlier || (await isOwn(creations, found));
    await (created ? creations.identify(thing, String(found.id)) : creations.share(thing));
    if (created && earlier) await forge.api.change('PATCH', forge.repositoryPath(name), details);
    return { repository: found.name, url: found.html_url, clone_url: found.clone_url, created };
  },
});

export const deleteRepository = defineTool({
  name: 'delete_repository',
  title: 'Take back a repository on the forge',
  description: 'Deletes a repository with all that is in it, for good, only if create_repository made it in this plan.',
  effect: 'destructive',
  openWorld: true,
  input: z.strictObject({ repository }),
  output: Removal,
  run({ repository: name }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    return creations.takeBack(['repository', name], async () => {
      const found = await forge.findRepository(name);
      if (!found || !(await isOwn(creations, found))) return false;
      await forge.api.change('DELETE', forge.repositoryPath(name));
      return true;
    });
  },
});

export const push = defineTool({
  name: 'push',
  title: 'Push to the forge',
  description: 'Pushes what git.scaffold committed to a repository that this plan made on the forge. It never forces.',
  effect: 'write',
  openWorld: true,
  input: z.strictObject({
    repository,
    from: ownName.describe('The name that git.scaffold was given.'),
    commit: z
      .string()
      .regex(/^[0-9a-f]{40,64}$/)
      .optional()
      .describe("git.scaffold's commit, so that an amendment pushes again."),
  }),
  output: z.object({ commit: z.string() }),
  async run({ repository: name, from, commit = 'HEAD' }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    if (!(await isOwn(creations, await forge.repository(name))))
      throw new Error(`This plan did not make the repository "${name}", and so may not push to it.`);
    return workplace.localRepositories.exclusively(unlessAnotherPlans(from, call.planId), (folder) =>
      pushCommit(folder, commit, forge.settings, name),
    );
  },
});
