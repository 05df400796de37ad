import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { repository, team } from '../fields.js';
import type { Workplace } from '../workplace.js';
import { refuseIfTaken } from './repositories.js';

export const check = defineTool({
  name: 'check',
  title: 'Check the forge',
  description:
    'Checks that the forge takes the token, that these teams and repositories exist, and that a name is free.',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({
    teams: z.array(team).max(50).default([]),
    repositories: z.array(repository).max(50).default([]),
    new_repository: repository.optional(),
  }),
  output: z.object({ kind: z.enum(['gitea', 'github']), url: z.string(), organization: z.string() }),
  async run({ teams, repositories, new_repository }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    const { kind, url, organization } = forge.settings;
    if (!(await forge.api.has(forge.organizationPath)))
      throw new Error(`${url} has no organization "${organization}". Check "url" and "organization" in the settings.`);
    for (const name of teams) await forge.team(name);
    for (const name of repositories) await forge.repository(name);
    if (new_repository !== undefined) await refuseIfTaken(forge, creations, new_repository);
    return { kind, url, organization };
  },
});
