import { tmpdir } from 'node:os';
import { expect, it } from '@jest/globals';
import { pino } from 'pino';
import { ServerConfig } from '../../src/platform/config/server.js';
import { defineServers } from '../../src/registry/define-servers.js';
import { loadServers } from '../../tools/load-servers.js';

const context = {
  dataDir: tmpdir(),
  configFolder: tmpdir(),
  repositoriesOf: () => [],
  log: pino({ enabled: false }),
  model: {},
};

const loaded = async (wanted?: string[]) => (await loadServers(wanted))(context).map(({ name }) => name);

it('loads each built-in server by its kind', async () => {
  const kinds = await loaded();
  expect(kinds).toContain('model');
  for (const kind of kinds) expect(await loaded([kind])).toContain(kind);
});

it('loads no server that is not wanted', async () => {
  expect(await loaded(['diagram', 'wiki'])).toEqual(['diagram']);
});

it("describes each built-in server in one sentence, or in the operator's words", async () => {
  const all = (await loadServers())(context);
  const configured = Object.fromEntries(all.map(({ name }) => [name, ServerConfig.parse({})]));
  const defined = defineServers(
    { ...configured, crm: ServerConfig.parse({ built_in: 'http', description: 'Ours' }) },
    all,
  );
  for (const { name } of all) expect(defined.get(name).settings.description).toMatch(/^[A-Z][^.]+\.$/);
  expect(defined.get('crm').settings.description).toBe('Ours');
});
