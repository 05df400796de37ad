import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { Creations } from '../creations.js';
import { Removal, username } from '../fields.js';
import type { Forge, Person } from '../forge.js';
import type { Workplace } from '../workplace.js';

const person = { username, email: z.string().trim().min(3).max(254) };

/** Throws if it is someone else's. A request that got no answer may have made nothing, and so proves no ownership. */
async function accountOf(person: Person, forge: Forge, creations: Creations): Promise<{ id?: string; isOwn: boolean }> {
  const id = await forge.findAccount(person.username);
  const creation = await creations.find(['account', person.username]);
  if (id !== undefined && creation?.note === id) return { id, isOwn: true };
  await forge.checkPerson(person);
  return { id, isOwn: id !== undefined && creation?.note === null };
}

export const checkAccount = defineTool({
  name: 'check_account',
  title: 'Check an account',
  description:
    'Tells what create_account would do for a person, and fails if the name or the address belongs to someone else.',
  effect: 'read',
  openWorld: true,
  input: z.strictObject(person),
  output: z.object({
    action: z.enum(['create', 'invite', 'none']).describe('"none" if it was there before this plan.'),
  }),
  async run(person, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    const { id, isOwn } = await accountOf(person, forge, creations);
    if (id !== undefined && !isOwn) return { action: 'none' } as const;
    return { action: forge.makesAccounts ? 'create' : 'invite' } as const;
  },
});

export const createAccount = defineTool({
  name: 'create_account',
  title: 'Create an account',
  description:
    'On Gitea, makes an account whose password must be changed at the first login. On GitHub, invites an account ' +
    'to the organization. If the person already has it, it is left as it is.',
  effect: 'write',
  openWorld: true,
  input: z.strictObject({
    ...person,
    full_name: z.string().max(100).optional(),
    password: z.string().min(8).optional().describe('Needed for a new account on Gitea.'),
  }),
  output: z.object({ username: z.string(), url: z.string(), created: z.boolean().describe('By this plan.') }),
  async run({ password, ...person }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    const thing = ['account', person.username] as const;
    const { id: earlier, isOwn } = await accountOf(person, forge, creations);
    if (earlier === undefined) await creations.make(thing, () => forge.createAccount(person, password));
    else await (isOwn ? forge.updateAccount(person) : creations.share(thing));
    const created = isOwn || earlier === undefined;
    const id = earlier ?? (await forge.findAccount(person.username));
    if (created && id !== undefined) await creations.identify(thing, id);
    return { username: person.username, url: `${forge.settings.url}/${person.username}`, created };
  },
});

export const deleteAccount = defineTool({
  name: 'delete_account',
  title: 'Take back an account',
  description: 'Deletes an account, or on GitHub ends a membership, only if create_account made it in this plan.',
  effect: 'destructive',
  openWorld: true,
  input: z.strictObject({ username }),
  output: Removal,
  run({ username }, workplace: Workplace, call) {
    const { forge, creations } = workplace.open(call);
    return creations.takeBack(['account', username], async ({ note }) => {
      if (note !== (await forge.findAccount(username))) return false;
      await forge.deleteAccount(username);
      return true;
    });
  },
});
