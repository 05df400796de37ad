import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { isSameName, Removal, team, username } from '../fields.js';
import type { Workplace } from '../workplace.js';

export const listTeams = defineTool({
  name: 'list_teams',
  title: 'List teams',
  description: "Lists the teams of the forge's organization that a plan may add someone to.",
  effect: 'read',
  openWorld: true,
  input: z.strictObject({}),
  output: z.object({ teams: z.array(z.string()) }),
  async run(_, workplace: Workplace, call) {
    return { teams: (await workplace.open(call).forge.teams()).map(({ name }) => name) };
  },
});

export const addTeamMember = defineTool({
  name: 'add_team_member',
  title: 'Add someone to a team',
  description: "Adds an account to a team of the forge's organization. A member stays as they are.",
  effect: 'write',
  openWorld: true,
  input: z.strictObject({ team, username }),
  output: z.object({ added: z.boolean().describe('By this plan.') }),
  async run({ team, username }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    const thing = ['member', team, username] as const;
    const path = `${(await forge.team(team)).path}/${username}`;
    if (await forge.api.has(path)) await creations.share(thing);
    else await creations.make(thing, () => forge.api.change('PUT', path, {}));
    return { added: (await creations.find(thing)) !== undefined };
  },
});

export const removeTeamMember = defineTool({
  name: 'remove_team_member',
  title: 'Take back a team membership',
  description: 'Removes an account from a team, only if add_team_member added it in this plan.',
  effect: 'destructive',
  openWorld: true,
  input: z.strictObject({ team, username }),
  output: Removal,
  run({ team, username }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    return creations.takeBack(['member', team, username], async () => {
      const found = (await forge.teams()).find(({ name }) => isSameName(name, team));
      if (!found || !(await forge.api.has(`${found.path}/${username}`))) return false;
      await forge.api.change('DELETE', `${found.path}/${username}`);
      return true;
    });
  },
});
