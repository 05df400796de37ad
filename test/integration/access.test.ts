import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { ROLES } from '../../src/domain/principal.js';
import { Api } from '../support/api.js';
import { AUDIENCE, IdentityProvider } from '../support/identity-provider.js';
import { inline, refusal, step } from '../support/plans.js';
import { routesOf, tryRoute } from '../support/routes.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

let provider;
let lateProvider;

const system = useSystem({
  capsules: {
    'payroll.yaml': 'access: { request: [hr], read: [finance] }\nsteps:\n  - { id: s, tool: widgets.echo }\n',
  },
  config: async ({ widgets }) => {
    provider = await (await IdentityProvider.reserve()).start();
    lateProvider = await IdentityProvider.reserve();
    return {
      mcpServers: { walled_server: widgets({ tenants: ['walled'] }) },
      oidc: [
        { issuer: provider.issuer, audience: AUDIENCE, claims: { tenant: 'org' } },
        { issuer: lateProvider.issuer, audience: AUDIENCE, tenant: 'late' },
      ],
      tenants: {
        metered: { rate_limit: { requests: 3, per: '1h' } },
        brisk: { rate_limit: { requests: 1, per: '1s' } },
        strict: { policy: { self_approval: false, rules: [{ when: 'true', group: 'security' }] } },
      },
    };
  },
});
afterAll(() => Promise.all([provider.stop(), lateProvider.stop()]));

const withKey = (key) => new Api(system.api.url, key);
const withToken = async (claims, audience?) => withKey(await provider.token({ org: 'default', ...claims }, audience));
const listing = (api) => api.send('GET', '/v1/projects');

it('warns at start of a tenant that the configuration names, and that has no key yet', () => {
  expect(system.log()).toMatch(/"level":"warn".*:\d+:\d+: tenants: no key or plan has the tenant \\"walled\\" yet/);
});

describe('every route in the OpenAPI document', () => {
  let routes;
  let guarded;
  let owner;
  let plan;
  let values;

  const walk = async (apiFor, some) => {
    const replies = [];
    for (const route of some) replies.push(...(await tryRoute(await apiFor(route), route, values)));
    expect(replies.length).toBeGreaterThan(0);
    return replies;
  };
  const otherThan = (status, replies) => replies.filter((reply) => reply.status !== status);

  beforeAll(async () => {
    routes = routesOf(await system.api.get('/openapi.json'));
    guarded = routes.filter(({ isPublic }) => !isPublic);
    owner = await system.api.as('olga', ['admin'], { tenant: 'walled' });
    const json = JSON.stringify({ content: [{ type: 'resource', resource: { uri: 'x:///a.txt', text: 'walled' } }] });
    const steps = [step('a', 'make', {}, { sensitive: ['id'] }), step('b', 'reply', { json })];
    plan = await owner.launch({ definition: { steps, outputs: { id: '${{ steps.a.id }}' } } });
    const key = await owner.ok('POST', '/v1/keys', { subject: 'spare', roles: ['auditor'] });
    const schedule = { name: 'walled', cron: '@yearly', capsule: 'website_build_v1' };
    values = {
      plan_id: plan.plan_id,
      step_id: 'main.a',
      name: 'widgets.make',
      number: 1,
      reference: plan.outputs.id.$secret,
      key_id: key.id,
      schedule_id: (await owner.ok('POST', '/v1/schedules', schedule)).schedule_id,
      session_id: (await owner.ok('POST', '/v1/sessions', { title: 'Of the walled tenant' })).session_id,
      memory_id: (await owner.ok('POST', '/v1/memory', { text: 'A note of the walled tenant.' })).id,
    };
  });

  it('declares who may call it, and none under /v1 or /mcp is public', () => {
    expect(routes.filter(({ roles, isPublic }) => !roles === !isPublic)).toEqual([]);
    expect(routes.filter(({ isPublic, path }) => isPublic && /^\/(v1|mcp)/.test(path))).toEqual([]);
  });

  it('asks for the role that its work needs, and lets an auditor change nothing', () => {
    expect(Object.fromEntries(guarded.map(({ name, roles }) => [name, roles]))).toMatchObject({
      'POST /v1/projects/analyze': ['requester'],
      'POST /v1/projects/{plan_id}/approve': ['approver'],
      'POST /v1/projects/{plan_id}/reject': ['approver'],
      'POST /v1/projects/{plan_id}/undo': ['operator'],
      'POST /v1/projects/{plan_id}/resume': ['operator'],
      'GET /v1/audit': ['auditor'],
      'POST /v1/keys': ['admin'],
      'DELETE /v1/keys/{key_id}': ['admin'],
    });
    const changes = guarded.filter(({ method, path }) => method !== 'GET' && path.startsWith('/v1'));
    expect(changes.filter(({ roles }) => roles.includes('auditor'))).toEqual([]);
  });

  it.each([undefined, 'lg_unknown'])('answers 401 to the key %s', async (key) => {
    expect(otherThan(401, await walk(() => withKey(key), guarded))).toEqual([]);
  });

  it('answers 403 to someone with every role but its own, or with none', async () => {
    const lacking = ({ roles }) =>
      withToken({ org: 'walled', sub: 'olga', roles: ROLES.filter((role) => ![...roles, 'admin'].includes(role)) });
    expect(otherThan(403, await walk(lacking, guarded))).toEqual([]);
  });

  it("shows another tenant's admin nothing, and lets them change nothing", async () => {
    const stranger = await system.api.as('olga', ['admin'], { tenant: 'elsewhere' });
    // A tool's name is no tenant's own.
    const [named, general] = [true, false].map((is) => guarded.filter(({ path }) => /\{(?!name\})/.test(path) === is));
    const isTelling = ({ text }) => [plan.plan_id, values.key_id, 'walled'].some((word) => text.includes(word));
    const before = await owner.events(plan);

    expect(otherThan(404, await walk(() => stranger, named))).toEqual([]);
    expect((await walk(() => stranger, general)).filter(isTelling)).toEqual([]);
    expect(await owner.events(plan)).toEqual(before);

    // The same requests do find something for the tenant's own admin.
    const own = await walk(() => owner, named);
    expect(own.filter(({ status }) => [400, 401, 403, 404].includes(status) || status >= 500)).toEqual([]);
    expect(own.some(({ isStream }) => isStream)).toBe(true);
    expect((await walk(() => owner, general)).filter(isTelling).map(({ name }) => name)).toEqual(
      expect.arrayContaining(['GET /v1/projects', 'GET /v1/audit', 'GET /v1/keys', 'GET /v1/tools']),
    );
  });
});

describe('a key', () => {
  const newKey = (more = {}) => system.api.ok('POST', '/v1/keys', { subject: 'kim', roles: ['requester'], ...more });

  it('is stored only as a hash', async () => {
    const { id, key } = await newKey();
    const stored = JSON.stringify([await system.sql('SELECT * FROM api_keys'), await system.api.all('/v1/keys')]);
    expect([stored.includes(id), stored.includes(key.slice(3))]).toEqual([true, false]);
  });

  it('expires', async () => {
    expect((await listing(withKey((await newKey({ expires_in: '1h' })).key))).status).toBe(200);
    const api = withKey((await newKey({ expires_in: '50ms' })).key);
    await until('its expiry', async () => (await listing(api)).status === 401);
    expect((await listing(api)).body.detail).toMatch(/expired/);
  });

  it('cannot make one that outlives it', async () => {
    const maker = await newKey({ roles: ['admin'], expires_in: '1h' });
    const make = (more) => withKey(maker.key).ok('POST', '/v1/keys', { subject: 'kit', roles: ['admin'], ...more });
    expect((await make({})).expires_at).toBe(maker.expires_at);
    expect((await make({ expires_in: '2h' })).expires_at).toBe(maker.expires_at);
    expect((await make({ expires_in: '1m' })).expires_at < maker.expires_at).toBe(true);
  });

  it('stops working when it is revoked, and so does its open stream', async () => {
    const { id, key } = await newKey();
    const plan = await withKey(key).analyze(inline(step('a', 'make')));
    const headers = { authorization: `Bearer ${key}`, accept: 'text/event-stream' };
    const stream = await fetch(`${system.api.url}/v1/projects/${plan.plan_id}/events`, { headers });
    await system.api.ok('DELETE', `/v1/keys/${id}`);
    expect((await listing(withKey(key))).body.detail).toMatch(/revoked/);
    expect(await stream.text()).toContain('event: plan.created');
  });

  it('that is limited to some tools gets no other approved, even as an undo or through a key of its own', async () => {
    const agent = await system.api.as('agent', ['admin'], { tools: ['widgets.make'] });
    const approval = async (api, one) => {
      const plan = await api.analyze(inline(one));
      return refusal(await system.api.act(plan, 'approve', { digest: plan.digest }));
    };
    const undo = { on_failure: 'undo', undo: { tool: 'widgets.drop', with: { name: 'x' } } };
    expect(await approval(agent, step('a', 'make'))).toEqual([200, undefined]);
    expect(await approval(agent, step('a', 'drop'))).toEqual([422, 'not_ready']);
    expect(await approval(agent, step('a', 'make', {}, undo))).toEqual([422, 'not_ready']);
    expect(await approval(await agent.as('child', ['requester']), step('a', 'drop'))).toEqual([422, 'not_ready']);
    expect((await agent.all('/v1/tools?wait_s=60')).map(({ name }) => name)).toEqual(['widgets.make']);
  });

  it('is held to its own rate limit, and told when to come back', async () => {
    const [busy, calm] = await Promise.all([1, 2].map(() => system.api.as('kim', ['auditor'], { tenant: 'metered' })));
    const replies = await Promise.all([1, 2, 3, 4, 5].map(() => listing(busy)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429, 429]);
    const { headers, body } = replies.find(({ status }) => status === 429);
    expect([body.code, Math.ceil(Number(headers.get('retry-after')) / 600)]).toEqual(['rate_limited', 6]);
    expect((await listing(calm)).status).toBe(200);
  });

  it('is let in again once its window has passed', async () => {
    const api = await system.api.as('kim', ['auditor'], { tenant: 'brisk' });
    const burst = async () =>
      (await Promise.all([1, 2, 3].map(() => listing(api)))).find(({ status }) => status === 429);
    expect((await until('a refusal', burst)).headers.get('retry-after')).toBe('1');
    await until('the next window', async () => (await listing(api)).status === 200);
  });
});

describe('a capsule that names groups', () => {
  it('is requested only by them, and its plans are hidden from everyone else', async () => {
    const [clerk, controller, outsider] = await Promise.all([
      system.api.as('clerk', ['requester'], { groups: ['hr'] }),
      system.api.as('controller', ['auditor'], { groups: ['finance'] }),
      system.api.as('outsider', ['requester', 'approver', 'auditor'], { groups: ['sales'] }),
    ]);
    const request = { prompt: 'payroll', capsule: 'payroll' };
    expect(refusal(await outsider.send('POST', '/v1/projects/analyze', request))).toEqual([422, 'unknown_capsule']);
    const plan = await clerk.analyze(request);
    const finds = async (api, path) => (await api.send('GET', path)).text.includes(plan.trace_id);
    const paths = ['/v1/projects', `/v1/projects/${plan.plan_id}`, `/v1/audit?plan_id=${plan.plan_id}`];
    expect(await Promise.all(paths.map((path) => finds(controller, path)))).toEqual([true, true, true]);
    expect(await Promise.all(paths.map((path) => finds(outsider, path)))).toEqual([false, false, false]);
    expect(refusal(await outsider.act(plan, 'approve', { digest: plan.digest }))).toEqual([404, 'not_found']);
  });
});

describe('an OIDC token', () => {
  it('acts with the tenant, roles and groups of its claims', async () => {
    const ana = await withToken({ sub: 'ana', org: 'strict', roles: ['requester', 'approver'], groups: ['security'] });
    const cy = await withToken({ sub: 'cy', org: 'strict', roles: ['approver'], groups: ['security'] });
    const plan = await ana.analyze(inline(step('a', 'make')));
    expect([plan.tenant, plan.requester]).toEqual(['strict', 'ana']);
    expect(refusal(await ana.act(plan, 'approve', { digest: plan.digest }))).toEqual([403, 'self_approval']);
    expect((await cy.run(plan)).status).toBe('completed');
    expect((await cy.events(plan)).find(({ type }) => type === 'approval.given')).toMatchObject({
      actor: 'cy',
      data: { credential: `oidc:${provider.issuer}`, groups: ['security'] },
    });
  });

  it.each([
    ['is for another audience', {}, 'https://other.example', /"aud"/],
    ['has expired', { exp: 1_000_000 }, AUDIENCE, /expired/],
    ['is not valid yet', { nbf: 9_000_000_000 }, AUDIENCE, /"nbf"/],
    ['names an issuer that is not configured', { iss: 'unlisted' }, AUDIENCE, /issuer/],
    ['names no tenant', { org: null }, AUDIENCE, /"org"/],
  ])('is refused if it %s', async (_, claims, audience, detail) => {
    const { status, body } = await listing(await withToken({ roles: ['admin'], ...claims }, audience));
    expect([status, body.detail]).toEqual([401, expect.stringMatching(detail)]);
  });

  it('is refused if it was edited, or is not signed', async () => {
    const [header, , signature] = (await withToken({ roles: ['auditor'] })).key.split('.');
    const [, payload] = (await withToken({ roles: ['admin'] })).key.split('.');
    const none = Buffer.from('{"alg":"none"}').toString('base64url');
    for (const token of [`${header}.${payload}.${signature}`, `${none}.${payload}.`])
      expect(refusal(await listing(withKey(token)))).toEqual([401, 'unauthenticated']);
  });

  it('is never the root, whatever its subject', async () => {
    const admin = await withToken({ sub: 'admin', roles: ['admin'] });
    const reply = await admin.send('POST', '/v1/keys', { subject: 'x', roles: ['admin'], tenant: 'walled' });
    expect(refusal(reply)).toEqual([403, 'forbidden']);
  });

  it("outlasts a provider's outage and its change of keys, and takes no other issuer's signature", async () => {
    const borrowed = await withToken({ iss: lateProvider.issuer, roles: ['admin'] });
    expect(refusal(await listing(borrowed))).toEqual([503, 'unavailable']);
    await lateProvider.start();
    expect((await listing(withKey(await lateProvider.token({ roles: ['auditor'] })))).status).toBe(200);
    expect(refusal(await listing(borrowed))).toEqual([401, 'unauthenticated']);

    await lateProvider.stop();
    await lateProvider.start();
    const renewed = withKey(await lateProvider.token({ roles: ['auditor'] }));
    await until('the new key', async () => (await listing(renewed)).status === 200);
  });
});
