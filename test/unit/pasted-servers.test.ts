import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { loadConfig } from '../../src/platform/config/load-config.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { configuredEndpoint } from '../../src/registry/endpoint.js';

const folder = mkdtempSync(join(tmpdir(), 'launchgate-pasted-'));
afterAll(() => rmSync(folder, { recursive: true }));

function load(text) {
  writeFileSync(join(folder, 'mcp.json'), typeof text === 'string' ? text : JSON.stringify(text, null, '\t'));
  return loadConfig(join(folder, 'mcp.json'), { API_KEY: 'k', HOST: 'example.com' });
}
const url = 'https://example.com/mcp';

describe('a block pasted from', () => {
  it.each([
    ['Claude Desktop', { command: 'npx', args: ['-y', 'x'], env: {} }, 'stdio', ['npx', '-y', 'x']],
    [
      'Claude Code',
      { type: 'http', url: 'https://${HOST}/${AT:-mcp}', timeout: 600000, alwaysLoad: true },
      'http',
      url,
    ],
    ['Claude Code', { type: 'ws', url: 'wss://example.com' }, 'websocket', 'wss://example.com'],
    ['Claude Code', { type: 'sse', url }, 'sse', url],
    ['Cursor', { command: '${userHome}${/}x', args: ['${workspaceFolder}'] }, 'stdio', [`${homedir()}/x`, folder]],
    [
      'VS Code',
      { type: 'stdio', command: 'x', env: { A: '${input:api-key}', B: 8, C: null }, dev: {} },
      'stdio',
      ['x'],
    ],
    ['VS Code', { type: 'http', url, gallery: true, version: '1.0.0' }, 'http', url],
    ['Cline', { type: 'streamableHttp', url, autoApprove: ['a'], disabled: false, timeout: 60 }, 'http', url],
    ['Cline', { transportType: 'sse', url, alwaysAllow: [] }, 'sse', url],
    ['Windsurf', { serverUrl: url, headers: { key: '${env:API_KEY}' }, disabledTools: ['a'] }, 'http', url],
  ])('%s is taken: %j', (_, entry, kind, address) => {
    const config = load({ mcpServers: { s: entry } });
    const endpoint = configuredEndpoint(config.file.mcpServers.s, config.variables(), folder);
    expect([endpoint.ways[0].kind, endpoint.address]).toEqual([kind, address]);
  });

  it.each([
    [
      'Claude Code',
      { url, oauth: { clientId: 'c', callbackPort: 8080 } },
      /:5:\d+: these settings are for signing in with a browser/,
    ],
    [
      'Claude Code',
      { url, headersHelper: './token.sh' },
      /headersHelper: is not run; have it write the token to a file/,
    ],
    ['Cursor', { url, auth: { CLIENT_ID: 'c' } }, /auth: these settings are for signing in with a browser/],
    ['VS Code', { command: 'x', sandboxEnabled: true }, /Launchgate has no sandbox/],
    ['anywhere', { type: 'sse', command: 'x' }, /needs a "url"/],
    ['anywhere', { serverURL: url }, /unknown key "serverURL"; did you mean "serverUrl"/],
    ['anywhere', { url, oauth: { client_id: 'c', client_secret: 's' } }, /token_url: is missing/],
  ])('%s is explained: %j', (_, entry, message) => {
    expect(() => load({ mcpServers: { s: entry } })).toThrow(message);
  });

  it('an editor may hold comments and trailing commas, and a fault keeps its line', () => {
    const text = (key) =>
      `// Ours.\n{\n\t"mcpServers": { /* one */\n\t\t"s": { "${key}": "${url}", }, // note\n\t},\n}`;
    expect(load(text('url')).file.mcpServers.s.url).toBe(url);
    expect(() => load(text('ulr'))).toThrow('mcp.json:4:10: unknown key "ulr"');
  });

  it('VS Code, with its own top-level keys, is told what to rename', () => {
    expect(() => load({ inputs: [], servers: {} })).toThrow(/rename it to "mcpServers"[^]*reads the variable API_KEY/);
  });
});

it("the configurations on the servers' page load", () => {
  const page = readFileSync(join(PACKAGE_ROOT, 'docs/servers.md'), 'utf8');
  const examples = [...page.matchAll(/```yaml\n(mcpServers:[^]*?)```/g)].map(([, yaml]) => yaml);
  expect(examples.length).toBeGreaterThan(2);
  for (const example of examples) expect(Object.keys(load(example).file.mcpServers)).not.toEqual([]);
});
