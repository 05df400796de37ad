import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { postgresTools } from '../../src/app/backup/postgres-tools.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import { streamGit } from '../../tools/repository/stream-git.js';
import { compose } from '../../tools/wordpress/compose/engine.js';
import { Kubectl } from '../../tools/wordpress/kubernetes/kubectl.js';

const USUAL = { HOME: '/home/a', LC_TIME: 'C', https_proxy: 'http://proxy.example', SSL_CERT_FILE: '/ca.pem' };
const SERVICE = {
  ...USUAL,
  DATABASE_URL: 'postgres://secret',
  LAUNCHGATE_SECRET_KEY: 'secret',
  TEMPORAL_API_KEY: 'secret',
  AZURE_OPENAI_API_KEY: 'secret',
  TRACKER_TOKEN: 'secret',
  GIT_INDEX_FILE: '/elsewhere',
  DOCKER_CONTEXT: 'elsewhere',
  DOCKER_CONFIG: '/docker',
  KUBECONFIG: '/kube',
  AWS_PROFILE: 'sites',
  PGSSLROOTCERT: '/root.pem',
};

const folder = mkdtempSync(join(tmpdir(), 'launchgate-child-'));
const [program, seen] = [join(folder, 'pg_dump'), join(folder, 'seen')];
const original = process.env;

beforeAll(() => {
  writeFileSync(program, `#!/bin/sh\n/usr/bin/env > '${seen}'\n`, { mode: 0o700 });
  process.env = { PATH: folder, ...SERVICE };
});
afterAll(() => {
  process.env = original;
  rmSync(folder, { recursive: true });
});

it.each([
  ['any program', () => runProgram(program, []), []],
  ['git, as a stream', () => text(streamGit({ command: { program, args: [] } }, [])), []],
  ['kubectl', () => new Kubectl({ kubectl: program }, 'web', folder).get('pods'), ['KUBECONFIG', 'AWS_PROFILE']],
  ['Compose', () => compose({ compose: [program], socket: seen }, 1, []), ['DOCKER_CONFIG', 'AWS_PROFILE']],
  ['pg_dump', () => postgresTools(99).find({}), ['PGSSLROOTCERT']],
])("%s inherits what it needs, and none of the service's secrets", async (_, run, own) => {
  rmSync(seen, { force: true });
  await run();
  const lines = readFileSync(seen, 'utf8').split('\n');
  const passed = Object.keys(SERVICE).filter((name) => lines.includes(`${name}=${SERVICE[name]}`));
  expect(passed).toEqual([...Object.keys(USUAL), ...own]);
});
