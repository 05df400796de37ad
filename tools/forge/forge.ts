import { z } from 'zod';
import { isSameName, type Permission } from './fields.js';
import type { RestApi } from './rest-api.js';
import type { ForgeSettings } from './settings.js';

export const Repository = z.object({
  id: z.number(),
  name: z.string(),
  html_url: z.string(),
  clone_url: z.string(),
  open_issues_count: z.number().optional(),
  /** Gitea's. GitHub gives an empty one the `size` 0. */
  empty: z.boolean().optional(),
  size: z.number().optional(),
});
export type Repository = z.infer<typeof Repository>;

export interface Team {
  name: string;
  /** Of its members, in the API. */
  path: string;
}

export interface Person {
  username: string;
  email: string;
  full_name?: string | undefined;
}

const Level = z.object({ permission: z.string() });

/** One organization on a forge. What Gitea and GitHub do alike is here. */
export abstract class Forge {
  /** False where people bring an account of their own, and are invited. */
  abstract readonly makesAccounts: boolean;

  constructor(
    readonly settings: ForgeSettings,
    readonly api: RestApi,
  ) {}

  /** The id of the account, or of the membership where people are invited. */
  abstract findAccount(username: string): Promise<string | undefined>;
  /** Throws if `findAccount` has found someone else's account, or if none can be made for this person. */
  abstract checkPerson(person: Person): Promise<void>;
  abstract createAccount(person: Person, password: string | undefined): Promise<void>;
  /** Brings an account that the plan made in line with an amendment. */
  abstract updateAccount(person: Person): Promise<void>;
  abstract deleteAccount(username: string): Promise<void>;
  /** The teams that a plan may add someone to. */
  abstract teams(): Promise<Team[]>;
  abstract canBeAssigned(repository: string, username: string): Promise<boolean>;

  get organizationPath(): string {
    return `/orgs/${this.settings.organization}`;
  }

  repositoryPath(name: string): string {
    return `/repos/${this.settings.organization}/${name}`;
  }

  /** The old name of a renamed repository leads to it, and does not count. */
  async findRepository(name: string): Promise<Repository | undefined> {
    const found = await this.api.find(this.repositoryPath(name), Repository);
    return found && isSameName(found.name, name) ? found : undefined;
  }

  async repository(name: string): Promise<Repository> {
    const found = await this.findRepository(name);
    if (!found) throw new Error(`${this.settings.organization} has no repository "${name}".`);
    return found;
  }

  async team(name: string): Promise<Team> {
    const teams = await this.teams();
    const found = teams.find((team) => isSameName(team.name, name));
    if (found) return found;
    const names = teams.slice(0, 30).map((team) => team.name);
    const known = names.length > 0 ? `Use one of: ${names.join(', ')}.` : 'Make one on the forge first.';
    throw new Error(`${this.settings.organization} has no team "${name}" that a plan may add someone to. ${known}`);
  }

  /** What a person who was given access to the repository by name may do in it. */
  async access(repository: string, username: string): Promise<Permission | undefined> {
    if (!(await this.isCollaborator(repository, username))) return undefined;
    const path = `${this.collaboratorPath(repository, username)}/permission`;
    return permissionOf((await this.api.send('GET', path, Level)).permission);
  }

  grant(repository: string, username: string, permission: Permission): Promise<void> {
    return this.api.change('PUT', this.collaboratorPath(repository, username), { permission });
  }

  revoke(repository: string, username: string): Promise<void> {
    return this.api.change('DELETE', this.collaboratorPath(repository, username));
  }

  protected isCollaborator(repository: string, username: string): Promise<boolean> {
    return this.api.has(this.collaboratorPath(repository, username));
  }

  protected collaboratorPath(repository: string, username: string): string {
    return `${this.repositoryPath(repository)}/collaborators/${username}`;
  }
}

export function permissionOf(level: string): Permission {
  if (level === 'admin' || level === 'owner') return 'admin';
  return level === 'write' || level === 'maintain' ? 'write' : 'read';
}
