import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { connect, newDataDir, OWNER } from './connect.js';

let dataDir, worker;

beforeAll(async () => {
  dataDir = await newDataDir();
  worker = await connect(dataDir);
});

afterAll(async () => {
  await worker.stop();
  await rm(dirname(dataDir), { recursive: true });
});

it('declares every tool safe to repeat, and says which read and which destroy', async () => {
  const lists = await Promise.all(Object.values(worker.clients).map((client) => client.listTools()));
  const tools = lists.flatMap((list) => list.tools);
  const named = (hint) => tools.filter((tool) => tool.annotations[hint]).map((tool) => tool.name);
  expect(named('idempotentHint')).toHaveLength(tools.length);
  expect(new Set(named('readOnlyHint'))).toEqual(
    new Set(['check_target', 'project_files', 'list_places', 'deployment_status', 'check_site', 'check_address']),
  );
  expect(new Set(named('destructiveHint'))).toEqual(
    new Set(['uninstall', 'remove_page', 'remove_section', 'delete_repository']),
  );
  expect(tools.filter((tool) => !tool.outputSchema)).toEqual([]);
});

it('touches nothing while there is no site', () => {
  expect(existsSync(dataDir)).toBe(false);
});

it('refuses a call that names no tenant', async () => {
  const result = await worker.clients.wordpress.callTool({ name: 'uninstall', arguments: { site: 'promo' } });
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('launchgate/tenant') }] });
});

it.each([
  ['wordpress', 'install', (site) => ({ site, ...OWNER })],
  ['wordpress', 'uninstall', (name) => ({ site: `local_docker/${name}` })],
  ['eleventy', 'uninstall', (site) => ({ site })],
  ['git', 'scaffold', (repository) => ({ repository, message: 'Mine', files: [{ path: 'a', content: '' }] })],
  ['git', 'delete_repository', (repository) => ({ repository })],
])("%s.%s refuses a name that is another plan's id", async (server, name, argumentsFor) => {
  const _meta = { 'launchgate/tenant': 'default', 'launchgate/plan_id': randomUUID() };
  const result = await worker.clients[server].callTool({ name, arguments: argumentsFor(randomUUID()), _meta });
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('belongs to the plan') }] });
});

it('says what the machine lacks, and the cure', async () => {
  const environment = { ...process.env };
  Object.assign(process.env, { PATH: dataDir, LAUNCHGATE_CACHE_DIR: dataDir });
  try {
    const [wordpress, git] = await Promise.all(
      worker.servers.map((server) => server.unavailable?.(server.settings?.parse({}))),
    );
    expect(wordpress).toMatch(/lacks PHP.*"launchgate setup"/);
    expect(git).toBe('This machine lacks git. Run "launchgate setup" on it.');
  } finally {
    process.env = environment;
  }
});
