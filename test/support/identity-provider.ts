import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { jest } from '@jest/globals';
import { exportJWK, generateKeyPair } from 'jose';
import { freePort } from '../../src/platform/host/ports.js';

export const AUDIENCE = 'https://launchgate.example';

const consoleClient = (url) => ({
  client_id: 'console',
  token_endpoint_auth_method: 'none',
  grant_types: ['authorization_code', 'refresh_token'],
  redirect_uris: [`${url}/sign-in`],
});

/** The provider's own sign-in page loads a font from the internet. */
async function interact(provider, request, response) {
  const { params } = await provider.interactionDetails(request, response);
  if (request.url.endsWith('?refuse'))
    return provider.interactionFinished(request, response, {
      error: 'access_denied',
      error_description: 'It was refused.',
    });
  if (!request.url.endsWith('?allow'))
    return response
      .setHeader('content-type', 'text/html')
      .end('<a href="?allow">Allow</a> <a href="?refuse">Refuse</a>');
  const grant = new provider.Grant({ accountId: 'ida', clientId: params.client_id });
  grant.addOIDCScope('openid');
  grant.addResourceScope(AUDIENCE, '');
  return provider.interactionFinished(request, response, {
    login: { accountId: 'ida' },
    consent: { grantId: await grant.save() },
  });
}

/** A real OpenID provider on loopback. It issues JWT access tokens with whatever claims a test asks for. */
export class IdentityProvider {
  issuer;
  /** Of the tokens that the console gets. */
  claims = {};
  renewals = 0;
  private server;

  static async reserve() {
    return Object.assign(new IdentityProvider(), { issuer: `http://127.0.0.1:${await freePort()}` });
  }

  /** With a new signing key each time. With `consoleUrl`, it also has the public client `console`. */
  async start(consoleUrl?) {
    const { privateKey } = await generateKeyPair('RS256', { extractable: true });
    // It warns at length that this is no set-up for production.
    const warnings = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const { Provider } = await import('oidc-provider');
    const provider = new Provider(this.issuer, {
      jwks: { keys: [{ ...(await exportJWK(privateKey)), kid: randomUUID() }] },
      clients: [
        {
          client_id: 'c',
          client_secret: 's',
          grant_types: ['client_credentials'],
          redirect_uris: [],
          response_types: [],
        },
        ...(consoleUrl ? [consoleClient(consoleUrl)] : []),
      ],
      cookies: { keys: [randomUUID()] },
      findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
      issueRefreshToken: () => true,
      clientBasedCORS: (_, origin) => origin === consoleUrl,
      ttl: {
        ClientCredentials: 600,
        AccessToken: 600,
        IdToken: 600,
        RefreshToken: 600,
        Interaction: 600,
        Session: 600,
        Grant: 600,
      },
      features: {
        devInteractions: { enabled: false },
        clientCredentials: { enabled: true },
        resourceIndicators: {
          getResourceServerInfo: (_, audience) => ({ scope: '', audience, accessTokenFormat: 'jwt' }),
        },
      },
      formats: {
        customizers: {
          jwt: (context, _, jwt) =>
            Object.assign(jwt.payload, this.claims, JSON.parse(context.get('x-claims') || '{}')),
        },
      },
    });
    warnings.mockRestore();
    provider.on('grant.success', ({ oidc }) => (this.renewals += Number(oidc.params.grant_type === 'refresh_token')));
    const serve = provider.callback();
    this.server = createServer((request, response) =>
      request.url.startsWith('/interaction/') ? interact(provider, request, response) : serve(request, response),
    ).listen(new URL(this.issuer).port, '127.0.0.1');
    await once(this.server, 'listening');
    return this;
  }

  async token(claims, resource = AUDIENCE) {
    const response = await fetch(`${this.issuer}/token`, {
      method: 'POST',
      headers: { authorization: `Basic ${btoa('c:s')}`, 'x-claims': JSON.stringify(claims), connection: 'close' },
      body: new URLSearchParams({ grant_type: 'client_credentials', resource }),
    });
    if (!response.ok) throw new Error(`the provider answered ${await response.text()}`);
    return (await response.json()).access_token;
  }

  async stop() {
    this.server?.closeAllConnections();
    await new Promise((resolve) => (this.server ? this.server.close(resolve) : resolve()));
  }
}
