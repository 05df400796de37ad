import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { Permission, PERMISSIONS, Removal, repository, username } from '../fields.js';
import type { Workplace } from '../workplace.js';

const input = z.strictObject({ repository, username, permission: Permission });

export const grantAccess = defineTool({
  name: 'grant_access',
  title: 'Grant access to a repository',
  description: 'Makes an account a collaborator of a repository on the forge. It never lowers an access that exists.',
  effect: 'write',
  openWorld: true,
  input,
  output: z.object({ granted: z.boolean().describe('By this plan.') }),
  async run({ repository, username, permission }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    const thing = ['access', repository, username, permission] as const;
    const before = await forge.access(repository, username);
    if (!before || PERMISSIONS.indexOf(before) < PERMISSIONS.indexOf(permission))
      await creations.make(thing, () => forge.grant(repository, username, permission), before);
    await creations.shareAccess(repository, username, permission);
    return { granted: (await creations.find(thing)) !== undefined };
  },
});

export const revokeAccess = defineTool({
  name: 'revoke_access',
  title: 'Take back access to a repository',
  description: 'Puts an access back as it was before grant_access changed it in this plan.',
  effect: 'destructive',
  openWorld: true,
  input,
  output: Removal,
  run({ repository, username, permission }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    return creations.takeBack(['access', repository, username, permission], async ({ note }) => {
      const now = (await forge.findRepository(repository)) && (await forge.access(repository, username));
      if (!now) return false;
      const before = Permission.safeParse(note).data;
      if (!before) await forge.revoke(repository, username);
      // An undo never raises an access that someone has lowered since.
      else if (PERMISSIONS.indexOf(now) > PERMISSIONS.indexOf(before)) await forge.grant(repository, username, before);
      else return false;
      return true;
    });
  },
});
