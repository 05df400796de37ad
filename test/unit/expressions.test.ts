import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Expression } from '../../src/domain/expressions/expression.js';
import { bind, reveal, settle, stepsRead } from '../../src/domain/expressions/late-values.js';
import { escapeMarkers } from '../../src/domain/expressions/markers.js';
import { slug } from '../../src/domain/expressions/functions/slug.js';
import { Template } from '../../src/domain/expressions/template.js';

const answers = { seats: 5, share: 2.5, name: 'Ada', none: null, list: ['a', 'b'], region: 'north or south' };
const evaluate = (source) => Expression.parse(source).evaluate({ answers });

describe('an expression', () => {
  it.each([
    ['answers.seats + 1', 6],
    ['answers.share + 1', 3.5],
    ['answers.seats / 2', 2.5],
    ['answers.seats % 2 == 1', true],
    ['answers.seats in [5, 6]', true],
    ['answers.list[answers.seats - 4]', 'b'],
    ['10 - (3 - 2) * -2', 12],
    ['1.5e-12 > 0.0', true],
    ['answers.region == "eu-north-1"', false],
    ['has(answers.none)', false],
    ['[!answers.none, answers.none && true, answers.none ? 1 : 2]', [true, false, 2]],
    ['has(answers.name) ? answers.name : null', 'Ada'],
    ['answers.seats > 9 ? "many" : null', null],
    ["answers.list.map(x, x + '\\n😀').join('|')", 'a\n😀|b\n😀'],
    ['answers.list.filter(x, x != "a").size()', 1],
    ['answers.name.matches("^A")', true],
    ['answers.?other.orValue("x")', 'x'],
    ['cel.bind(n, answers.seats, {"n": [n, n > 1]})', { n: [5, true] }],
    ['slug(answers.region)', 'north-or-south'],
  ])('%s', (source, value) => {
    expect(evaluate(source)).toEqual(value);
  });

  const nested = (wrap, depth, innermost) => Array.from({ length: depth }).reduce((inner) => wrap(inner), innermost);
  const hundred = JSON.stringify(Array.from({ length: 100 }, (_, at) => at));
  it.each([
    ['doubles a text 28 times', `[answers.name]${'.map(s, s + s)'.repeat(28)}`],
    ['doubles a list by sharing', `[answers.name]${'.map(s, [s, s])'.repeat(40)}`],
    [
      'doubles through bindings',
      `cel.bind(s, answers.name, ${nested((inner) => `cel.bind(s, s + s, ${inner})`, 30, 'size(s)')})`,
    ],
    ['loops in loops', `cel.bind(l, ${hundred}, ${nested((inner) => `l.exists(x, ${inner})`, 6, 'false')})`],
    ['joins with a huge separator', `[answers.name]${'.map(s, s + s)'.repeat(14)}.map(s, s.split('').join(s))`],
  ])('is refused if it %s', (_, source) => {
    expect(() => evaluate(source)).toThrow('takes too much work or memory');
  });

  it('runs patterns without backtracking', () => {
    expect(evaluate(`"${'a'.repeat(60)}!".matches("^([a-z0-9]+-?)+$")`)).toBe(false);
  });

  it('names itself in an error', () => {
    expect(() => evaluate('answers.none.id')).toThrow('`answers.none.id`: No such key: id');
    expect(() => evaluate('1.0 / 0.0')).toThrow('JSON cannot hold');
    expect(() => evaluate('files("./" + "a")')).toThrow('files() takes the name of one folder');
  });

  it('cannot reach its own meter', () => {
    expect(() => evaluate('_each([1], -1e9)')).toThrow('unknown function');
  });

  it('knows what it reads, apart from its own variables', () => {
    const { references } = Expression.parse('steps.a["b"][0].map(item, item.x + vars.y) + [item]');
    expect(references).toEqual([['steps', 'a', 'b', 0], ['vars', 'y'], ['item']]);
  });
});

describe('a template', () => {
  const render = (text) => Template.parse(text).render({ answers });

  it('keeps the type of a lone expression, and is text otherwise', () => {
    expect(['${{ answers.seats }}', 'n=${{ answers.seats }}', '${{ {"a": {"b": "}}"}} }}'].map(render)).toEqual([
      5,
      'n=5',
      { a: { b: '}}' } },
    ]);
  });

  it('writes $${{ as ${{', () => {
    expect(render('$${{ github.sha }} by ${{ answers.name }}')).toBe('${{ github.sha }} by Ada');
  });

  it('refuses null inside a text', () => {
    expect(() => render('id-${{ answers.none }}')).toThrow('is null');
  });
});

describe('a late value', () => {
  const scope = { answers: { name: 'Ada', other: 'unused', token: { $secret: 'ref' }, none: null } };
  const arrive = (written, result) => {
    const compiled = settle(bind(written, scope), { module: 'm', omitNulls: true });
    const settled = settle(compiled, { module: 'm', resultOf: () => escapeMarkers(result), omitNulls: true });
    return reveal(settled, (reference) => `plain-${reference}`, true);
  };

  it('carries the answers that it reads, and no others', () => {
    const compiled = settle(bind('${{ answers.name }}-${{ steps.a.id }}', scope), { module: 'm' });
    expect(compiled).toEqual({ $later: '${{ answers.name }}-${{ steps.a.id }}', bind: { answers: { name: 'Ada' } } });
    expect([...stepsRead(compiled, 'm')]).toEqual(['m.a']);
  });

  it('leaves out an argument that an expression makes null, and keeps a null that is written', () => {
    expect(arrive({ a: '${{ answers.none }}', b: '${{ steps.a }}', c: null }, null)).toEqual({ c: null });
  });

  it('gets its secret only at the end', () => {
    expect(arrive({ header: 'Bearer ${{ answers.token }}' }, null)).toEqual({ header: 'Bearer plain-ref' });
  });

  it('passes any result on as it is, even one that looks like a template or a marker', () => {
    const key = fc.constantFrom('$secret', '$later', '$$secret', 'bind', 'x');
    const { result } = fc.letrec((tie) => ({
      result: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('ref', '${{ answers.token }}', 1),
        fc.dictionary(key, tie('result'), { noNullPrototype: true }),
      ),
    }));
    const property = fc.property(result, (value) => {
      expect(arrive({ got: '${{ steps.a }}' }, value)).toEqual({ got: value });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('cannot make a marker', () => {
    expect(() => arrive({ a: '${{ {"$" + "secret": steps.a} }}' }, 'ref')).toThrow('reserved');
  });
});

it.each([
  ["L'Atelier du Café", 'latelier-du-cafe'],
  ['Москва 2026', 'moskva-2026'],
  ['東京', 'dongjing'],
])('slug(%j)', (text, expected) => {
  expect(slug(text)).toBe(expected);
});

it('a slug is never empty, and has only a-z, 0-9 and -', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
    expect(slug(text)).toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
