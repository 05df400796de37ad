import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, jest } from '@jest/globals';
import { httpServer } from '../../../tools/http/server.js';
import { PEER } from '../../support/mcp-peer.js';
import { node } from '../../support/real-servers.js';
import { startScriptedApi } from '../../support/scripted-api.js';
import { atEnd, until } from '../scratch.js';
import { registryOf, startPeer } from './reach.js';

describe("a server's credentials", () => {
  it('are masked in results, where its other settings are not', async () => {
    const { connect, folder } = registryOf(
      {
        ...node(PEER, 'old', '--api-key', 'flag-secret-1'),
        envFile: '${workspaceFolder}/.env',
        env: {
          GITHUB_TOKEN: '${input:github-token}',
          DATABASE: 'postgres://app:p%40ss-word-1@db/app',
          ODD_NAME: 'declared-secret',
          TOKEN_FILE: '/run/secrets/token',
          STAGE: 'production',
          UNSET: null,
        },
        credentials: ['ODD_NAME'],
      },
      { env: { GITHUB_TOKEN: 'ghp_0123456789' } },
    );
    writeFileSync(join(folder, '.env'), '\ufeffSLACK_SECRET="from-the-file"\r\nSTAGE=overridden\r\n');
    const call = await connect();
    const { payload } = await call('env');
    expect(payload).toMatchObject({
      GITHUB_TOKEN: '[secret]',
      DATABASE: 'postgres://app:[secret]@db/app',
      ODD_NAME: '[secret]',
      SLACK_SECRET: '[secret]',
      TOKEN_FILE: '/run/secrets/token',
      STAGE: 'production',
    });
    expect(payload).not.toHaveProperty('UNSET');
    expect((await call('echo', { said: ['flag-secret-1', 'p@ss-word-1'] })).payload.said).toEqual([
      '[secret]',
      '[secret]',
    ]);
  });

  it("leave a declared API's user name and plain headers in its results", async () => {
    const api = await startScriptedApi();
    atEnd(api.stop);
    const settings = {
      base_url: api.url,
      auth: { username: 'deploy-bot', password: 'its-password' },
      headers: { 'X-Api-Version': '2022-11-28', 'X-Api-Key': 'named-secret', 'X-Odd': 'declared-secret' },
      tools: { read: { method: 'GET', path: '/it', answer_headers: ['said'] } },
    };
    api.script('/it', [200, { said: '/deploy-bot/2022-11-28 its-password named-secret declared-secret' }]);
    const { connect } = registryOf({ built_in: 'http', settings, credentials: ['X-Odd'] }, { builtIn: [httpServer()] });
    const { payload } = await (await connect())('read', {}, { meta: { 'launchgate/tenant': 'default' } });
    expect(payload.headers.said).toBe('/deploy-bot/2022-11-28 [secret] [secret] [secret]');
  });

  it('are not pinned, where the folder that its process starts in is', async () => {
    const hashOf = async (more) => (await registryOf({ ...node(PEER, 'old'), ...more }).reach()).tools.get('echo').hash;
    const [plain, rotated, moved] = await Promise.all([{}, { env: { TOKEN: 'new' } }, { cwd: '..' }].map(hashOf));
    expect([rotated === plain, moved === plain]).toEqual([true, false]);
  });

  it.each(['http', 'ws'])('are read from their file again on a live reconnect, over %s', async (scheme) => {
    const peer = await startPeer();
    const { connect, folder } = registryOf({ url: peer[scheme], headers: { Authorization: 'Bearer ${file:token}' } });
    const rotateTo = (token) => {
      writeFileSync(join(folder, 'token'), `${token}\n`);
      peer.refuse = ({ headers }) => headers.authorization !== `Bearer ${token}` && 401;
    };
    rotateTo('first-token');
    expect((await (await connect())('echo', { said: 'first-token' })).payload).toEqual({ said: '[secret]' });
    rotateTo('second-token');
    peer.hangUp();
    const call = await connect(performance.now());
    expect((await call('echo', { said: 'second-token' })).payload).toEqual({ said: '[secret]' });
  });

  it('are each said to be set or not, and never shown', async () => {
    const headers = { a: '${SET}', b: '${env:UNSET}', c: '${SPARE:-x}', d: '${file:absent}' };
    const view = await registryOf({ url: 'http://127.0.0.1/', headers }, { env: { SET: 'its-value' } }).view();
    expect(view).toMatchObject({ status: 'missing_credentials', last_error: { message: 'UNSET is not set' } });
    expect(view.variables).toEqual([
      { name: 'env:SET', set: true, required: true },
      { name: 'env:UNSET', set: false, required: true },
      { name: 'env:SPARE', set: false, required: false },
      { name: 'file:absent', set: false, required: true },
    ]);
    expect(JSON.stringify(view)).not.toContain('its-value');
  });
});

describe('OAuth client credentials, from a real provider', () => {
  const SECRET = 'a secret: with+signs/&=';
  const issued = new Map();
  let provider, token_url;

  beforeAll(async () => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    atEnd(() => (server.closeAllConnections(), server.close()));
    const issuer = `http://127.0.0.1:${server.address().port}`;
    // It warns at length that this is no set-up for production.
    const muted = ['warn', 'info'].map((level) => jest.spyOn(console, level).mockImplementation(() => {}));
    const { Provider } = await import('oidc-provider');
    const client = (client_id, more = {}) => {
      const grant_types = ['client_credentials'];
      return { client_id, client_secret: SECRET, grant_types, redirect_uris: [], response_types: [], ...more };
    };
    provider = new Provider(issuer, {
      clients: [
        ...['cached', 'revoked', 'brief', 'socket'].map((id) => client(id)),
        client('posted', { token_endpoint_auth_method: 'client_secret_post' }),
      ],
      scopes: ['tools'],
      ttl: { ClientCredentials: (_, token) => (token.clientId === 'brief' ? 3 : 600) },
      features: { devInteractions: { enabled: false }, clientCredentials: { enabled: true } },
    });
    for (const spy of muted) spy.mockRestore();
    provider.on('client_credentials.saved', (token) =>
      issued.set(token.clientId, [...tokensOf(token.clientId), token]),
    );
    server.on('request', provider.callback());
    token_url = `${issuer}/token`;
  });

  const tokensOf = (client) => issued.get(client) ?? [];

  async function guarded(client_id, more = {}, scheme = 'http') {
    const peer = await startPeer();
    peer.refuse = async ({ headers }) =>
      (await provider.ClientCredentials.find(headers.authorization?.slice('Bearer '.length)))?.scope !== 'tools' && 401;
    const oauth = { token_url, client_id, client_secret: '${CLIENT_SECRET}', scope: 'tools', ...more };
    return { peer, ...registryOf({ url: peer[scheme], oauth }, { env: { CLIENT_SECRET: SECRET } }) };
  }

  it.each([
    ['cached', {}, 'http'],
    ['posted', { client_auth: 'post' }, 'http'],
    ['socket', {}, 'ws'],
  ])('%s: one token serves every call and a reconnect, and is masked', async (client, more, scheme) => {
    const { connect, peer } = await guarded(client, more, scheme);
    await connect();
    peer.hangUp();
    const call = await connect(performance.now());
    const [{ jti: token }] = tokensOf(client);
    const outcomes = await Promise.all([token, SECRET].map((said) => call('echo', { said })));
    expect(outcomes.map(({ payload }) => payload.said)).toEqual(['[secret]', '[secret]']);
    expect(tokensOf(client)).toHaveLength(1);
  });

  it('replaces a token that is refused, and the tool runs once', async () => {
    const { connect, peer } = await guarded('revoked');
    const call = await connect();
    await tokensOf('revoked')[0].destroy();
    expect((await call('echo')).kind).toBe('result');
    expect([tokensOf('revoked').length, peer.calls.length]).toEqual([2, 1]);
  });

  it('renews a token before it expires', async () => {
    const { connect, peer } = await guarded('brief');
    peer.refuse = () => undefined;
    const call = await connect();
    const before = tokensOf('brief').length;
    await until('a new token', async () => (await call('echo')).kind === 'result' && tokensOf('brief').length > before);
    expect(peer.shown.at(-1)).toBe(`Bearer ${tokensOf('brief').at(-1).jti}`);
  });

  it.each([
    [{ client_secret: 'not-the-secret' }, /no access token from 127\S+ it answered HTTP 401 invalid_client/],
    [{ token_url: 'http://login.invalid/token' }, /"oauth.token_url" must start with https:\/\//],
  ])('says why there is no token with %j, and asks the server nothing', async (more, reason) => {
    const { reach, peer } = await guarded('cached', more);
    expect(await reach()).toEqual({ status: 'unavailable', reason: expect.stringMatching(reason) });
    expect(peer.shown).toEqual([]);
  });
});
