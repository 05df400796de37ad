import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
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
