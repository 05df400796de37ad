import { beforeAll, expect, it } from '@jest/globals';
import { SEARCH_ATTRIBUTE_NAMES } from '../../src/platform/search-attributes.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import { need, setUp } from '../../src/platform/host/set-up.js';
import { composeRequirement } from '../support/docker-stand-in.js';
import { projectRoot } from './scratch.js';

const secrets = { POSTGRES_PASSWORD: 'a', LAUNCHGATE_ADMIN_KEY: 'b', LAUNCHGATE_SECRET_KEY: 'c' };

async function config(env) {
  const args = ['--env-file', '/dev/null', 'config', '--format', 'json'];
  return JSON.parse(await runProgram(await need(composeRequirement), args, { cwd: projectRoot, env }));
}

let services;
beforeAll(async () => {
  await setUp([composeRequirement], { yes: true });
  ({ services } = await config(secrets));
});

it('starts the API and the worker once the migration is done and Temporal is up', () => {
  expect(Object.keys(services).sort()).toEqual(['api', 'migrate', 'postgres', 'temporal', 'worker']);
  for (const name of ['api', 'worker']) {
    expect(services[name].depends_on).toMatchObject({
      migrate: { condition: 'service_completed_successfully' },
      temporal: { condition: 'service_healthy' },
    });
  }
});

it('publishes only the API and the Temporal UI, on loopback', () => {
  const published = Object.values(services).flatMap(({ ports = [] }) => ports);
  expect(published.map((port) => `${port.host_ip}:${port.published}`)).toEqual(['127.0.0.1:3000', '127.0.0.1:8233']);
});

it('registers the search attributes that dev does', () => {
  const flags = SEARCH_ATTRIBUTE_NAMES.map((name) => `--search-attribute=${name}=Keyword`);
  expect(services.temporal.command).toEqual(expect.arrayContaining(flags));
});

it.each(Object.keys(secrets))('has no default for %s', async (name) => {
  await expect(config({ ...secrets, [name]: '' })).rejects.toThrow(`required variable ${name} is missing`);
});
