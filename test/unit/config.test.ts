import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { unknownNamesIn } from '../../src/app/unknown-names.js';
import { loadConfig } from '../../src/platform/config/load-config.js';

const folder = mkdtempSync(join(tmpdir(), 'launchgate-config-'));
afterAll(() => rmSync(folder, { recursive: true }));

function load(text, env = {}) {
  writeFileSync(join(folder, 'launchgate.yaml'), text);
  return loadConfig(join(folder, 'launchgate.yaml'), env);
}

describe('the configuration', () => {
  it('may be empty', () => {
    expect(load('# nothing yet\n').tenant('anyone').policy).toMatchObject({ approvals: 1, rules: [] });
  });

  it.each([
    ['{ command: npx, args: [-y, mcp-remote@latest, "https://a.example"] }', true],
    ['{ command: /usr/bin/docker, args: [run, -i, server] }', true],
    ['{ command: npx, args: [docker-compose-linter] }', false],
    ['{ command: ssh, forwards: false }', false],
  ])('knows whether %s forwards its calls', (server, forwards) => {
    expect(load(`mcpServers: { s: ${server} }`).file.mcpServers.s.forwards).toBe(forwards);
  });

  it('takes relative paths from its own folder, and values from the environment', () => {
    const config = load('capsules: ["./${WHERE:-here}"]\ntenants: { a: { defaults: { owner: "${OWNER}" } } }', {
      OWNER: 'ops',
    });
    expect([config.capsuleFolders, config.tenant('a').defaults]).toEqual([[join(folder, 'here')], { owner: 'ops' }]);
  });

  it('keeps unquoted arguments, variables and answers as they were typed', () => {
    const { file } = load(
      'mcpServers: { s: { command: x, args: [007], env: { V: 1.10 } } }\ntenants: { a: { defaults: { zip: 01234 }, vars: { n: 1.10 } } }',
    );
    expect([file.mcpServers.s, file.tenants.a]).toMatchObject([
      { args: ['007'], env: { V: '1.10' } },
      { defaults: { zip: '01234' }, vars: { n: 1.1 } },
    ]);
  });

  it("leaves a server's credentials to be read on each connection", () => {
    const config = load('mcpServers: { s: { url: "http://localhost", headers: { key: "${file:token}" } } }');
    const read = () => config.variables().fill(config.file.mcpServers.s.headers.key);
    expect(read).toThrow('the file token is missing');
    writeFileSync(join(folder, 'token'), 'first\n');
    expect(read()).toBe('first');
    writeFileSync(join(folder, 'token'), 'second\n');
    expect(read()).toBe('second');
  });

  it("gives the environment's budget to a tenant that sets none", () => {
    const config = load('tenants: { a: { budget: { cost: 5 } } }', {
      AGENT_BUDGET_CEILING: '9',
      AGENT_BUDGET_POLICY: 'Warn',
    });
    expect([config.tenant('a').budget, config.tenant('b').budget]).toEqual([
      { cost: 5, policy: 'warn' },
      { cost: 9, policy: 'warn' },
    ]);
  });

  it.each([
    ['mcpservers: {}', {}, /launchgate\.yaml:1:1: unknown key "mcpservers"; did you mean "mcpServers"\?/],
    [
      'tenants:\n  a:\n    policy:\n      rules: [{ when: "step.size() > 1", then: deny }]',
      {},
      /:4:\d+: when: "step" cannot be read here; did you mean "steps"\?/,
    ],
    ['llm: { model: m, base_url: "${LLM_URL}" }', {}, /:1:18: base_url: LLM_URL is not set/],
    ['llm: { model: m }', {}, /give the "base_url"/],
    ['mcpServers: { s: { command: x, rate_limit: { calls: 1 } } }', {}, /write a duration with its unit/],
    ['', { AGENT_BUDGET_CEILING: 'lots' }, /AGENT_BUDGET_CEILING must be a number/],
    ['', { PLANNER_MAX_STEPS: '2.5' }, /PLANNER_MAX_STEPS must be a whole number/],
  ])('refuses %j with %j', (text, env, message) => {
    expect(() => load(text, env)).toThrow(message);
  });
});

describe('a name that nobody has', () => {
  const ISSUER = 'issuer: "https://id.example", audience: a';
  const RULE = 'policy: { rules: [{ when: "true", group: secruity }] }';
  function warningsFor(text) {
    const config = load(text);
    const faults = unknownNamesIn(config.file, new Map([['acme', ['security']]]));
    return faults.map((fault) => config.describe(fault).replace(`${join(folder, 'launchgate.yaml')}:`, ''));
  }

  it.each([
    ['tenants:\n  acne: {}', '2:3:'],
    ['tenants:\n  acne: {}\nkafka: { brokers: k, tenants: [acne] }', '2:3:'],
    ['kafka:\n  brokers: k\n  tenants: [acme, acne]', '3:19: tenants:'],
    ['kafka:\n  brokers: k\n  tenants: acme, acne', '3:3: tenants:'],
    ['mcpServers:\n  git: { tenants: [acne] }', '2:20: tenants:'],
    ['mcpServers:\n  wordpress: { settings: { kubernetes: { tenants: [acne] } } }', '2:52: tenants:'],
    ['mcpServers:\n  wordpress: { settings: { local_docker: { tenants: [acne] } } }', '2:54: tenants:'],
    ['mcpServers:\n  w: { built_in: wordpress, settings: { managed: { a: { tenants: [acne] } } } }', '2:67: tenants:'],
  ])('is a warning in %j', (text, place) => {
    expect(warningsFor(text)).toEqual([`${place} no key or plan has the tenant "acne" yet; did you mean "acme"?`]);
  });

  it('may be a new tenant, so no other is offered in its place', () => {
    expect(warningsFor('tenants: { research: {} }')).toEqual([expect.stringMatching(/the tenant "research" yet$/)]);
  });

  it("is a warning in a rule's group, unless a token can bring it", () => {
    expect(warningsFor(`tenants: { acme: { ${RULE} } }\noidc: [{ ${ISSUER}, tenant: other }]`)).toEqual([
      '1:54: group: no valid key of "acme" has the group "secruity", so nobody can give this approval; did you mean "security"?',
    ]);
    for (const tenant of ['tenant: acme', 'claims: { tenant: org }'])
      expect(warningsFor(`tenants: { acme: { ${RULE} } }\noidc: [{ ${ISSUER}, ${tenant} }]`)).toEqual([]);
  });

  it.each([
    'tenants: { default: {}, acme: {} }\nkafka: { brokers: k, tenants: [default, acme] }',
    `tenants: { staff: {} }\noidc: [{ ${ISSUER}, tenant: staff }]`,
    'tenants: { nightly: { schedules: { audit: { cron: "@daily", capsule: audit } } } }',
    'mcpServers: { git: { disabled: true, tenants: [gone] } }',
    'mcpServers: { wordpress: { settings: { kubernetes: { tenants: ["${TENANT}"] } } } }',
  ])('is not found in %j', (text) => expect(warningsFor(text)).toEqual([]));
});
