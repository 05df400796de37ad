import { expect, it } from '@jest/globals';
import { schemaFaults } from '../../src/domain/tool-schema.js';

const late = { $later: '${{ steps.a.id }}', bind: {} };
const count = {
  type: 'object',
  properties: { count: { type: 'integer' } },
  required: ['count'],
  additionalProperties: false,
};

it('names each argument that a schema refuses, and never its value', () => {
  expect(schemaFaults(count, { cuont: 1 })).toEqual([
    '"count" is missing',
    '"cuont" is unknown; did you mean "count"?',
  ]);
  expect(schemaFaults(count, { count: 'hunter2' })).toEqual(['"count" must be integer']);
});

it('takes a late value on trust, and still checks what stands beside it', () => {
  expect(schemaFaults(count, { count: late, extra: 1 }, { allowLate: true })).toEqual([
    expect.stringContaining('"extra" is unknown'),
  ]);
  expect(schemaFaults({ anyOf: [count, { required: ['other'] }] }, { count: late }, { allowLate: true })).toEqual([]);
});

it('reads draft-07 and 2020-12', () => {
  const pair = [{ type: 'string' }, { type: 'number' }];
  expect(schemaFaults({ $schema: 'http://json-schema.org/draft-07/schema#', items: pair }, ['a', 'b'])).toEqual([
    '"1" must be number',
  ]);
  expect(schemaFaults({ prefixItems: pair }, ['a', 'b'])).toEqual(['"1" must be number']);
});

it('cannot be stalled by a pattern, and leaves one that RE2 lacks to the server', () => {
  expect(schemaFaults({ pattern: '^(a+)+$' }, `${'a'.repeat(60)}!`)).toHaveLength(1);
  expect(schemaFaults({ pattern: '^(?!x)' }, 'x')).toEqual([]);
});
