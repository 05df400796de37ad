import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { QUESTION_TYPES } from '../../src/domain/capsule/schema.js';
import { readAnswer } from '../../src/domain/intake/read-answer.js';

const read = (question, given) =>
  readAnswer({ id: 'q', required: true, ...(typeof question === 'string' ? { type: question } : question) }, given);
const regions = { options: [{ value: 'eu', label: 'Europe, North' }, 'us', 'no'] };

describe('an answer as people type it', () => {
  it.each([
    ['text', '  007 ', '007'],
    ['text', '1.10', '1.10'],
    ['text', 42, '42'],
    ['long_text', 'a\r\nb\n', 'a\nb'],
    ['boolean', ' Yes', true],
    ['boolean', 'N', false],
    ['boolean', 'false', false],
    ['boolean', false, false],
    ['number', '42', 42],
    ['number', 0, 0],
    ['number', '-3,5', -3.5],
    ['number', '1,234.5', 1234.5],
    ['number', '1.234,5', 1234.5],
    ['number', '1 234 567', 1234567],
    ['number', '４２', 42],
    ['rating', '5', 5],
    ['rating', '4/5', 4],
    ['rating', '4 out of 5', 4],
    ['email', ' Ops Desk <ops@example.com> ', 'ops@example.com'],
    ['url', 'https://example.com/a?b=c ', 'https://example.com/a?b=c'],
    ['date', '2026-12-25', '2026-12-25'],
    ['date', '2026/12/25', '2026-12-25'],
    ['date', '25 Dec 2026', '2026-12-25'],
    ['date', 'December 25, 2026', '2026-12-25'],
    ['date', 'Friday, 25th of December 2026', '2026-12-25'],
    ['date', '25.12.2026', '2026-12-25'],
    ['date', '04/04/2026', '2026-04-04'],
    ['list', 'a, b,', ['a', 'b']],
    ['list', 'a, b\r\nc\r\n', ['a, b', 'c']],
    ['list', '"Terms, Privacy", About', ['Terms, Privacy', 'About']],
    ['list', [' a ', 7, ''], ['a', '7']],
    ['list', [], []],
    ['list', '["a", "b, c"]', ['a', 'b, c']],
    [{ type: 'list', unique: true }, 'a, b, a', ['a', 'b']],
    [{ type: 'select', ...regions }, ' EU ', 'eu'],
    [{ type: 'select', ...regions }, 'europe, north', 'eu'],
    [{ type: 'select', ...regions }, 'no', 'no'],
    [{ type: 'multi_select', ...regions }, 'US, eu, us', ['us', 'eu']],
    [{ type: 'multi_select', ...regions }, 'Europe, North', ['eu']],
    [{ type: 'text', required: false }, null, null],
  ])('%j reads %j', (question, given, value) => {
    expect(read(question, given)).toEqual({ value });
  });

  it.each([
    ['text', '   ', 'needs an answer'],
    ['text', ['a'], 'takes one value'],
    ['date', '03/04/2026', 'could be 2026-04-03 or 2026-03-04'],
    ['date', '2026-02-30', 'no such day'],
    ['date', 'soon', 'write a date such as'],
    ['number', '1,234', 'could be 1234 or 1.234'],
    ['number', '0x10', 'write a number'],
    ['number', '12345678901234567890', 'too large'],
    ['boolean', 'maybe', 'yes or no'],
    ['rating', 6, 'at most 5'],
    ['rating', '2.5', 'whole number'],
    ['rating', '4/10', 'whole number'],
    ['email', 'a@example.com, b@example.com', 'one email address'],
    ['url', 'example.com', 'whole address'],
    [{ type: 'number', min: 0 }, -1, 'at least 0'],
    [{ type: 'text', max: 2 }, 'abc', 'at most 2 characters'],
    [{ type: 'list', min: 1 }, [], 'at least 1 item'],
    [{ type: 'select', ...regions }, 'asia', 'choose from: eu, us, no'],
    [{ type: 'select', options: ['ab', 'AB'] }, 'Ab', 'could be ab or AB'],
    [{ type: 'text', pattern: '^([a-z0-9]+-?)+$' }, `${'a'.repeat(59)}!`, 'must match'],
  ])('%j refuses %j', (question, given, fault) => {
    expect(read(question, given).fault).toContain(fault);
  });

  it('reads as itself once it is stored', () => {
    const typed = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.stringMatching(/^[ a-z0-9,."/-]{0,12}$/),
      fc.constantFrom('yes', 'eu, us', '1 Jan 2027'),
    );
    const property = fc.property(fc.constantFrom(...QUESTION_TYPES), typed, (type, given) => {
      const question = { type, ...(type.endsWith('select') && regions) };
      const first = read(question, given);
      if (first.fault === undefined) expect(read(question, first.value)).toEqual(first);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
