import { z } from 'zod';
import { isSameName, type Permission } from './fields.js';
import { Forge, permissionOf, type Person, type Team } from './forge.js';
import { RestApi } from './rest-api.js';
import { GITHUB, type ForgeSettings } from './settings.js';

const User = z.object({ id: z.number(), login: z.string() });
const Membership = z.object({ user: User });
const ListedTeam = z.object({ name: z.string(), slug: z.string() });
const Invitation = z.object({ id: z.number(), invitee: User.nullable(), permissions: z.string() });
const ROLES = { read: 'pull', write: 'push', admin: 'admin' } as const;

/** People bring their own account, so what a plan makes of it is a membership, pending until they accept. */
export class GitHub extends Forge {
  readonly makesAccounts = false;

  constructor(settings: ForgeSettings, signal: AbortSignal) {
    const base = settings.url === GITHUB ? 'https://api.github.com' : `${settings.url}/api/v3`;
    super(settings, new RestApi(base, settings.token, signal));
  }

  async findAccount(username: string): Promise<string | undefined> {
    return (await this.api.find(this.membershipPath(username), Membership))?.user.id.toString();
  }

  async checkPerson({ username }: Person): Promise<void> {
    if (!(await this.api.has(`/users/${username}`)))
      throw new Error(`GitHub has no account "${username}". Ask the person for the name of theirs.`);
  }

  createAccount({ username }: Person): Promise<void> {
    return this.api.change('PUT', this.membershipPath(username), { role: 'member' });
  }

  updateAccount(): Promise<void> {
    return Promise.resolve();
  }

  deleteAccount(username: string): Promise<void> {
    return this.api.change('DELETE', this.membershipPath(username));
  }

  async teams(): Promise<Team[]> {
    const path = `${this.organizationPath}/teams`;
    const teams = await this.api.list(path, ListedTeam);
    return teams.map(({ name, slug }) => ({ name, path: `${path}/${encodeURIComponent(slug)}/memberships` }));
  }

  canBeAssigned(repository: string, username: string): Promise<boolean> {
    return this.api.has(`${this.repositoryPath(repository)}/assignees/${username}`);
  }

  override async access(repository: string, username: string): Promise<Permission | undefined> {
    const invitation = await this.invitation(repository, username);
    return invitation ? permissionOf(invitation.permissions) : super.access(repository, username);
  }

  override async grant(repository: string, username: string, permission: Permission): Promise<void> {
    const invitation = await this.invitation(repository, username);
    if (invitation) await this.api.change('PATCH', invitation.path, { permissions: permission });
    else await this.api.change('PUT', this.collaboratorPath(repository, username), { permission: ROLES[permission] });
  }

  override async revoke(repository: string, username: string): Promise<void> {
    const invitation = await this.invitation(repository, username);
    await (invitation ? this.api.change('DELETE', invitation.path) : super.revoke(repository, username));
  }

  /** GitHub's own check also counts those who have access through a team. */
  protected override async isCollaborator(repository: string, username: string): Promise<boolean> {
    const path = `${this.repositoryPath(repository)}/collaborators`;
    const direct = await this.api.list(path, User, { affiliation: 'direct' });
    return direct.some(({ login }) => isSameName(login, username));
  }

  private async invitation(repository: string, username: string) {
    const path = `${this.repositoryPath(repository)}/invitations`;
    const invitations = await this.api.list(path, Invitation);
    const found = invitations.find(({ invitee }) => invitee && isSameName(invitee.login, username));
    return found && { ...found, path: `${path}/${found.id}` };
  }

  private membershipPath(username: string): string {
    return `${this.organizationPath}/memberships/${username}`;
  }
}
