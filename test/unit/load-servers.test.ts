import { tmpdir } from 'node:os';
import { expect, it } from '@jest/globals';
import { pino } from 'pino';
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
