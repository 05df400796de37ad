import 'reflect-metadata';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { Guard } from '../../src/access/guard.js';
import { principalOf } from '../../src/access/token-claims.js';
import { checkShape } from '../../src/domain/faults.js';
import { IssuerConfig } from '../../src/platform/config/oidc.js';
import { ConfigFile } from '../../src/platform/config/schema.js';

const ISSUER = { issuer: 'https://id.example', audience: 'launchgate' };

it('refuses even an admin a route that declares no permission', async () => {
  const admin = { subject: 'admin', tenant: 'default', roles: ['admin'] };
  const guard = new Guard({ holderOf: () => admin }, { holderOf() {} }, { count() {} }, { warn() {} });
  const request = { headers: { authorization: 'Bearer key' } };
  const context = { getHandler: () => () => {}, switchToHttp: () => ({ getRequest: () => request }) };
  await expect(guard.canActivate(context)).rejects.toMatchObject({ code: 'forbidden' });
});

describe("a token's claims", () => {
  const holder = (claims, config = {}) =>
    principalOf({ sub: 'ana', ...claims }, IssuerConfig.parse({ ...ISSUER, tenant: 'acme', ...config }));

  it('are found by a nested path, or by a name with dots', () => {
    const claims = { realm_access: { roles: ['approver', 'other'] }, 'https://app.example/groups': ['security', 7] };
    const config = { claims: { roles: 'realm_access.roles', groups: 'https://app.example/groups' } };
    expect(holder(claims, config)).toMatchObject({ tenant: 'acme', roles: ['approver'], groups: ['security'] });
  });

  it('grant only the mapped roles, where there is a map', () => {
    const config = { claims: { roles: 'scope' }, roles: { 'plans:write': ['requester'] } };
    expect(holder({ scope: 'admin plans:write constructor' }, config).roles).toEqual(['requester']);
  });

  it("get the issuer's prefix on their subject", () => {
    expect(holder({}, { subject_prefix: 'corp/' }).subject).toBe('corp/ana');
  });

  it.each([
    [{ sub: 'system:policy' }, {}, /"sub"/],
    [{ sub: undefined }, {}, /"sub"/],
    [{ org: ['a', 'b'] }, { tenant: undefined, claims: { tenant: 'org' } }, /"org" must name its tenant/],
    [{ email: 'cy@example.com', email_verified: false }, { claims: { subject: 'email' } }, /not been verified/],
  ])('%j are refused', (claims, config, message) => {
    expect(() => holder(claims, config)).toThrow(message);
  });
});

const secret = `whsec_${Buffer.alloc(32, 1).toString('base64')}`;
const withHook = (hook) => ({
  tenants: { acme: { webhooks: { ops: { url: 'https://a.example', secret, ...hook } } } },
});
const withIssuer = (more) => ({ oidc: [{ ...ISSUER, tenant: 'acme', ...more }] });

it.each([
  [/either "tenant"/, { oidc: [ISSUER] }],
  [/https/, withIssuer({ issuer: 'http://id.example' })],
  [/https/, withIssuer({ issuer: 'id.example' })],
  [/listed twice/, { oidc: [...withIssuer({}).oidc, ...withIssuer({}).oidc] }],
  [/whsec_/, withHook({ secret: 'whsec_c2hvcnQ=' })],
  [/is missing/, withHook({ secret: undefined })],
  [/http:\/\/ or https:\/\//, withHook({ url: 'ftp://a.example' })],
  [/did you mean "plan.ended"/, withHook({ events: ['plan.end'] })],
])('says %s of a faulty configuration', (message, config) => {
  expect(checkShape(ConfigFile, config).faults).toEqual([
    expect.objectContaining({ message: expect.stringMatching(message) }),
  ]);
});

it("loads the governance page's example", () => {
  const [, example] = /```yaml\n([^]*?)```/.exec(
    readFileSync(new URL('../../docs/governance.md', import.meta.url), 'utf8'),
  );
  expect(checkShape(ConfigFile, parse(example.replace('${WEBHOOK_SECRET}', secret))).faults).toBeUndefined();
});
