import { z } from 'zod';
import { isSameName } from './fields.js';
import { Forge, type Person, type Team } from './forge.js';
import { RestApi } from './rest-api.js';
import type { ForgeSettings } from './settings.js';

const User = z.object({ id: z.number(), login: z.string() });
const Mailbox = z.object({ email: z.string(), username: z.string() });
const ListedTeam = z.object({ id: z.number(), name: z.string(), permission: z.string() });

export class Gitea extends Forge {
  readonly makesAccounts = true;

  constructor(settings: ForgeSettings, signal: AbortSignal) {
    super(settings, new RestApi(`${settings.url}/api/v1`, settings.token, signal));
  }

  async findAccount(username: string): Promise<string | undefined> {
    const user = await this.api.find(`/users/${username}`, User);
    return user && isSameName(user.login, username) ? String(user.id) : undefined;
  }

  async checkPerson({ username, email }: Person): Promise<void> {
    const mailboxes = await this.api.list('/admin/emails/search', Mailbox, { q: email });
    const holder = mailboxes.find((mailbox) => isSameName(mailbox.email, email))?.username;
    if (holder !== undefined && !isSameName(holder, username))
      throw new Error(`${email} already has the account "${holder}". Use that name.`);
    if (holder === undefined && (await this.findAccount(username)) !== undefined)
      throw new Error(`The account "${username}" exists, and ${email} is not its address. Choose another name.`);
  }

  async createAccount(person: Person, password: string | undefined): Promise<void> {
    await this.api.change('POST', '/admin/users', { ...person, password, must_change_password: true });
  }

  updateAccount({ username, ...details }: Person): Promise<void> {
    return this.api.change('PATCH', `/admin/users/${username}`, { ...details, login_name: username });
  }

  /** Not purged: Gitea refuses while the account owns repositories or belongs to an organization. */
  deleteAccount(username: string): Promise<void> {
    return this.api.change('DELETE', `/admin/users/${username}`);
  }

  async teams(): Promise<Team[]> {
    const teams = await this.api.list(`${this.organizationPath}/teams`, ListedTeam);
    return teams
      .filter(({ permission }) => permission !== 'owner')
      .map(({ id, name }) => ({ name, path: `/teams/${id}/members` }));
  }

  async canBeAssigned(repository: string, username: string): Promise<boolean> {
    const users = await this.api.send('GET', `${this.repositoryPath(repository)}/assignees`, z.array(User));
    return users.some(({ login }) => isSameName(login, username));
  }
}
