import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { jest } from '@jest/globals';
import { exportJWK, generateKeyPair } from 'jose';
import { freePort } from '../../src/platform/host/ports.js';

export const AUDIENCE = 'https://launchgate.example';

/** A real OpenID provider on loopback. It issues JWT access tokens with whatever claims a test asks for. */
export class IdentityProvider {
  issuer;
  private server;

  static async reserve() {
    return Object.assign(new IdentityProvider(), { issuer: `http://127.0.0.1:${await freePort()}` });
  }

  /** With a new signing key each time. */
  async start() {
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
      ],
      ttl: { ClientCredentials: 600 },
      features: {
        devInteractions: { enabled: false },
        clientCredentials: { enabled: true },
        resourceIndicators: {
          getResourceServerInfo: (_, audience) => ({ scope: '', audience, accessTokenFormat: 'jwt' }),
        },
      },
      formats: {
        customizers: { jwt: (context, _, jwt) => Object.assign(jwt.payload, JSON.parse(context.get('x-claims'))) },
      },
    });
    warnings.mockRestore();
    this.server = createServer(provider.callback()).listen(new URL(this.issuer).port, '127.0.0.1');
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
