import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { newCapsule } from '../../src/app/new-capsule.js';
import { testCapsule } from '../../src/app/test-capsules.js';
import { reportOf } from '../../src/capsule-tests/report.js';

const folder = mkdtempSync(join(tmpdir(), 'new-capsule-'));
afterAll(() => rmSync(folder, { recursive: true }));

const all = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const input_schema = {
  ...all({
    title: { type: 'string', minLength: 12 },
    size: { type: 'integer', minimum: 5 },
    ports: { type: 'array', items: { type: 'integer' } },
    files: {
      type: 'array',
      minItems: 1,
      items: { anyOf: [{ oneOf: [{ $ref: '#/$defs/File' }, all({ url: {} })] }, { type: 'array' }] },
    },
    labels: { type: 'object', additionalProperties: { type: 'string' } },
    owner: { anyOf: [{ type: 'string', format: 'email' }, { type: 'integer' }] },
    anything: {},
    tree: { $ref: '#/$defs/Tree' },
  }),
  $defs: {
    File: all({ path: { type: 'string' }, kind: { const: 'text' } }),
    Tree: all({ children: { type: 'array', items: { $ref: '#/$defs/Tree' } } }),
  },
};

it("writes a capsule that asks for every shape of argument, and a test that passes under the tool's schema", async () => {
  const tools = new Map([['make', { name: 'x.make', effect: 'write', repeatable: false, input_schema }]]);
  const registry = { toolbox: async () => new Map([['x', { status: 'available', tools }]]) };
  const { capsule, test } = await newCapsule(registry, 'default', 'thing', ['x.make']);
  expect(parse(capsule).steps[0].with).toMatchObject({
    ports: ['${{ answers.ports }}'],
    files: [{ path: '${{ answers.files_path }}' }],
    labels: '${{ from_json(answers.labels) }}',
  });

  writeFileSync(join(folder, 'thing.yaml'), capsule);
  writeFileSync(join(folder, 'thing.test.yaml'), stringify({ ...parse(test), tools: { 'x.make': { input_schema } } }));
  expect(reportOf([await testCapsule(join(folder, 'thing.test.yaml'))]).text).toMatch(/1 test passed\.$/);
});
