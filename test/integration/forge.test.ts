import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { removeDataDir } from '../../src/platform/host/server-folder.js';
import { forgeServer } from '../../tools/forge/server.js';
import { gitServer } from '../../tools/git/server.js';
import { startGitea } from '../support/gitea.js';
import { startGitHubStandIn } from '../support/github-stand-in.js';
import { callerOf } from '../support/one-server.js';
import { query, scratchFolder, withDatabaseName } from '../support/servers.js';

const folder = scratchFolder();
const { postgres } = JSON.parse(process.env.LAUNCHGATE_TEST_SERVERS);
const context = {
  dataDir: join(folder, 'data'),
  database: { query: (text, values) => query(withDatabaseName(postgres, 'test_forge'), text, values) },
};
let gitea;
let call;

beforeAll(async () => {
  await query(postgres, 'CREATE DATABASE test_forge TEMPLATE migrated');
  gitea = await startGitea(folder);
  call = await callerOf(forgeServer(context), gitea.settings);
  await gitea.api('POST', '/orgs/acme/teams', { name: 'Platform', permission: 'read', units: ['repo.code'] });
  await gitea.api('POST', '/orgs/acme/repos', { name: 'handbook', private: true });
});
afterAll(async () => {
  await gitea?.stop();
  await removeDataDir(folder);
});

const person = (username) => ({ username, email: `${username}@example.com`, password: 'a first password' });
const existing = (username) => gitea.api('POST', '/admin/users', person(username));
const status = async (path) => (await gitea.send('GET', path)).status;
const permission = async (username) =>
  (await gitea.api('GET', `/repos/acme/handbook/collaborators/${username}/permission`)).permission;

describe('undo on real Gitea', () => {
  it('leaves an account, a membership, an access and a repository that were there before', async () => {
    await existing('ana');
    const earlier = { plan_id: 'earlier' };
    const member = { team: 'platform', username: 'ana' };
    const access = { repository: 'handbook', username: 'ana', permission: 'write' };
    await call('add_team_member', member, earlier);
    await call('grant_access', access, earlier);

    expect(await call('create_account', person('ana'))).toMatchObject({ created: false });
    expect(await call('add_team_member', member)).toEqual({ added: false });
    expect(await call('grant_access', access)).toEqual({ granted: false });
    await expect(call('create_repository', { repository: 'Handbook' })).rejects.toThrow('already has a repository');
    expect((await call('create_repository', { repository: 'handbook', if_exists: 'use' })).created).toBe(false);

    // Nor does the earlier plan take away what this one now relies on.
    for (const meta of [{}, earlier]) {
      expect(await call('revoke_access', access, meta)).toEqual({ removed: false });
      expect(await call('remove_team_member', member, meta)).toEqual({ removed: false });
      expect(await call('delete_account', { username: 'ana' }, meta)).toEqual({ removed: false });
      expect(await call('delete_repository', { repository: 'handbook' }, meta)).toEqual({ removed: false });
    }
    expect([await permission('ana'), await status('/orgs/acme/members/ana')]).toEqual(['write', 204]);
  });

  it('puts a raised access back, and keeps it when the last team is left', async () => {
    await existing('ben');
    await gitea.api('PUT', '/repos/acme/handbook/collaborators/ben', { permission: 'read' });
    const access = { repository: 'handbook', username: 'ben', permission: 'write' };
    await call('grant_access', access);
    expect(await permission('ben')).toBe('write');
    await call('revoke_access', access);
    expect(await permission('ben')).toBe('read');

    await call('add_team_member', { team: 'Platform', username: 'ben' });
    expect(await call('remove_team_member', { team: 'Platform', username: 'ben' })).toEqual({ removed: true });
    expect([await permission('ben'), await status('/orgs/acme/members/ben')]).toEqual(['read', 404]);
  });

  it.each([
    ['read', 'write', 'write'],
    ['admin', 'read', 'read'],
  ])('takes back %s access only as far as the %s of a later plan allows', async (first, later, left) => {
    const access = { repository: 'handbook', username: `first-${first}` };
    await existing(access.username);
    await call('grant_access', { ...access, permission: first });
    await call('grant_access', { ...access, permission: later }, { plan_id: 'later' });
    await call('revoke_access', { ...access, permission: first });
    expect(await permission(access.username)).toBe(left);
  });

  it("leaves a repository that another tenant's plan uses, and still lets its maker change it", async () => {
    const tasks = { repository: 'tasks' };
    await call('create_repository', tasks);
    await call('create_repository', { ...tasks, if_exists: 'use' }, { tenant: 'b', plan_id: 'later' });
    expect(await call('create_repository', { ...tasks, description: 'Amended' })).toMatchObject({ created: true });
    expect(await call('delete_repository', tasks)).toEqual({ removed: false });
    expect(await gitea.api('GET', '/repos/acme/tasks')).toMatchObject({ description: 'Amended' });
  });

  it("leaves a successor of the same name, and another tenant's work", async () => {
    await call('create_repository', { repository: 'replaced' });
    expect(await call('delete_repository', { repository: 'replaced' }, { tenant: 'b' })).toEqual({ removed: false });
    await gitea.api('DELETE', '/repos/acme/replaced');
    await gitea.api('POST', '/orgs/acme/repos', { name: 'replaced' });
    expect(await call('delete_repository', { repository: 'replaced' })).toEqual({ removed: false });
    expect(await status('/repos/acme/replaced')).toBe(200);
  });
});

describe('after a lost answer', () => {
  // Passes each request on to Gitea, and drops the answers to writes.
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    if (method !== 'GET' && dropsRequests) return outgoing.destroy();
    const passed = request(gitea.url + incoming.url, { method, headers }, (answer) =>
      method === 'GET' ? answer.pipe(outgoing.writeHead(answer.statusCode)) : answer.resume() && outgoing.destroy(),
    );
    incoming.pipe(passed);
  });
  let lossy;
  let dropsRequests = false;
  beforeAll(async () => {
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    lossy = await callerOf(forgeServer(context), {
      ...gitea.settings,
      url: `http://127.0.0.1:${proxy.address().port}`,
    });
  });
  afterAll(() => void proxy.close());

  it('knows a membership for its own', async () => {
    await existing('cleo');
    const member = { team: 'Platform', username: 'cleo' };
    await expect(lossy('add_team_member', member)).rejects.toMatchObject({ outcome: 'answer_lost' });
    expect(await lossy('add_team_member', member)).toEqual({ added: true });
  });

  it('knows an account and a repository for its own', async () => {
    await expect(lossy('create_repository', { repository: 'landed' })).rejects.toThrow('no answer');
    await expect(lossy('create_account', person('landed'))).rejects.toThrow('no answer');
    expect(await lossy('check_account', { username: 'landed', email: 'landed@example.com' })).toEqual({
      action: 'create',
    });
    expect(await lossy('check', { new_repository: 'landed' })).toMatchObject({ kind: 'gitea' });
  });

  it('takes over nothing that someone else has made since a request was lost', async () => {
    const [account, repository] = [{ ...person('sam'), email: 'new.sam@example.com' }, { repository: 'theirs' }];
    dropsRequests = true;
    await expect(lossy('create_account', account)).rejects.toThrow('no answer');
    await expect(lossy('create_repository', repository)).rejects.toThrow('no answer');
    dropsRequests = false;
    await existing('sam');
    await gitea.api('POST', '/orgs/acme/repos', { name: 'theirs', auto_init: true });

    await expect(lossy('create_account', account)).rejects.toThrow('not its address');
    await expect(lossy('create_repository', repository)).rejects.toThrow('already has a repository');
    expect(await lossy('delete_account', { username: 'sam' })).toEqual({ removed: false });
    expect(await lossy('delete_repository', repository)).toEqual({ removed: false });
  });

  it("finds its issue, and neither another plan's nor a withdrawn one", async () => {
    const issue = { repository: 'handbook', title: 'Read\nthe handbook' };
    const find = async (meta?) => (await call('find_issue', { ...issue, since: new Date().toISOString() }, meta)).issue;
    await expect(lossy('create_issue', issue)).rejects.toMatchObject({ outcome: 'answer_lost' });
    const { number } = await find();
    expect(await find({ plan_id: 'other' })).toBeNull();
    const opened = { repository: 'handbook', number };
    expect(await call('withdraw_issue', opened, { plan_id: 'other' })).toEqual({ removed: false });
    expect(await call('withdraw_issue', opened)).toEqual({ removed: true });
    expect(await find()).toBeNull();
  });
});

it("refuses someone else's account, the owners' team and a wrong token, by name", async () => {
  await existing('dev');
  await expect(call('create_account', { ...person('dev'), email: 'x@example.com' })).rejects.toThrow('not its address');
  await expect(call('check_account', { username: 'dev2', email: 'DEV@example.com' })).rejects.toThrow('account "dev"');
  await expect(call('add_team_member', { team: 'Owners', username: 'dev' })).rejects.toThrow('Use one of: Platform.');
  await expect(call('check', { repositories: ['handbok'] })).rejects.toThrow('no repository "handbok"');
  const stranger = await callerOf(forgeServer(context), { ...gitea.settings, token: 'f'.repeat(40) });
  await expect(stranger('check')).rejects.toThrow('Check "token"');
});

it('lists teams and repositories', async () => {
  expect(await call('list_teams')).toEqual({ teams: ['Platform'] });
  expect((await call('list_repositories')).repositories).toContain('handbook');
});

it('pushes a scaffolded repository, only to one that the plan made', async () => {
  const git = await callerOf(gitServer(context));
  const files = [{ path: 'README.md', content: 'Hello\n' }];
  const { commit } = await git('scaffold', { repository: 'local', message: 'Begin', files });
  await expect(call('push', { repository: 'handbook', from: 'local' })).rejects.toThrow('may not push');
  await call('create_repository', { repository: 'site' });
  expect(await call('create_repository', { repository: 'site', description: 'New' })).toMatchObject({ created: true });
  expect(await call('push', { repository: 'site', from: 'local', commit })).toEqual({ commit });
  expect((await gitea.api('GET', '/repos/acme/site/git/refs/heads/main'))[0].object.sha).toBe(commit);
  expect(await gitea.api('GET', '/repos/acme/site')).toMatchObject({ private: true, description: 'New' });
  expect(await call('delete_repository', { repository: 'site' })).toEqual({ removed: true });
  expect(await status('/repos/acme/site')).toBe(404);
});

it('invites on a stand-in for GitHub, and takes back invitations that are still pending', async () => {
  const { settings, answers, writes, stop } = await startGitHubStandIn();
  const github = await callerOf(forgeServer(context), settings);
  const user = { id: 7, login: 'Eli' };
  const member = { team: 'Site Reliability', username: 'eli' };
  const access = { repository: 'web', username: 'eli', permission: 'write' };
  Object.assign(answers, {
    '/users/eli': user,
    '/orgs/acme': { status: 403, message: 'You have exceeded a secondary rate limit.' },
    '/orgs/acme/teams': [{ name: 'Site Reliability', slug: 'sre' }],
    '/repos/acme/web': { id: 1, name: 'web', html_url: '', clone_url: '' },
    '/repos/acme/web/invitations': [],
    '/repos/acme/web/collaborators': [],
  });
  try {
    await expect(github('check_account', { username: 'nobody', email: 'a@example.com' })).rejects.toThrow('no account');
    await expect(github('check')).rejects.toMatchObject({ outcome: 'never_sent' });
    await github('create_account', person('eli'));
    await github('add_team_member', member);
    await github('grant_access', access);
    Object.assign(answers, {
      '/orgs/acme/memberships/eli': { state: 'pending', user },
      '/orgs/acme/teams/sre/memberships/eli': { state: 'pending' },
      '/repos/acme/web/invitations': [{ id: 3, invitee: user, permissions: 'write' }],
    });
    expect(await github('create_account', person('eli'))).toMatchObject({ created: true });
    expect(await github('grant_access', access)).toEqual({ granted: true });
    await github('revoke_access', access);
    await github('remove_team_member', member);
    await github('delete_account', { username: 'eli' });
  } finally {
    stop();
  }
  expect(writes).toEqual([
    'PUT /orgs/acme/memberships/eli {"role":"member"}',
    'PUT /orgs/acme/teams/sre/memberships/eli {}',
    'PUT /repos/acme/web/collaborators/eli {"permission":"push"}',
    'DELETE /repos/acme/web/invitations/3',
    'DELETE /orgs/acme/teams/sre/memberships/eli',
    'DELETE /orgs/acme/memberships/eli',
  ]);
});
