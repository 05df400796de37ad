import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { ForgeSettings } from './settings.js';
import { grantAccess, revokeAccess } from './tools/access.js';
import { checkAccount, createAccount, deleteAccount } from './tools/accounts.js';
import { check } from './tools/check.js';
import { createIssue, findIssue, withdrawIssue } from './tools/issues.js';
import { createRepository, deleteRepository, listRepositories, push } from './tools/repositories.js';
import { addTeamMember, listTeams, removeTeamMember } from './tools/teams.js';
import { Workplace } from './workplace.js';

const TOOLS = [
  check,
  ...[checkAccount, createAccount, deleteAccount],
  ...[listTeams, addTeamMember, removeTeamMember],
  ...[listRepositories, createRepository, deleteRepository, push, grantAccess, revokeAccess],
  ...[createIssue, findIssue, withdrawIssue],
];

export function forgeServer(context: BuiltInContext): BuiltInServer<ForgeSettings> {
  return {
    name: 'forge',
    description: 'Manages accounts, teams, repositories and issues on Gitea or GitHub.',
    settings: ForgeSettings,
    credentials: ['token'],
    createServer: (settings) => serverWith('forge', TOOLS, (tenant) => new Workplace(context, settings, tenant)),
  };
}
