import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { useSystem } from '../support/system.js';

const readme = readFileSync(new URL('../../README.md', import.meta.url), 'utf8');
const [configuration, capsule] = [...readme.matchAll(/```yaml\n([^]*?)```/g)].map(([, yaml]) => yaml);

const system = useSystem({
  capsules: { 'release_note.yaml': capsule },
  config: ({ path }) => {
    mkdirSync(path('out'));
    // The server that the README fetches with npx is installed here.
    const [, name, ...args] = parse(configuration).mcpServers.files.args;
    return {
      mcpServers: {
        files: {
          command: process.execPath,
          args: [createRequire(import.meta.url).resolve(`${name}/dist/index.js`), ...args],
        },
      },
    };
  },
});

it("the README's example goes from its sentence to its file", async () => {
  const plan = await system.api.launch(JSON.parse(/-d '(\{"prompt".*?\})'/.exec(readme)[1]));
  expect([plan.status, readFileSync(system.path('out', 'notes-1.4.0.md'), 'utf8')]).toEqual([
    'completed',
    '# Release 1.4.0',
  ]);
});
