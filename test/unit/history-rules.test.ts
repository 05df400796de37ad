import { describe, expect, it } from '@jest/globals';
import { behaviourIn } from '../../tools/repo-audit/history/behaviour.js';
import { historyFindings } from '../../tools/repo-audit/history/history-findings.js';
import * as rules from '../../tools/repo-audit/history/rules.js';

const [MINUTE, DAY] = [60_000, rules.DAY];
let ids = 0;
const commit = (
  time,
  { subject = 'Add a thing', path = 'src/a.ts', lines = 20, author = 0, onlyAdds = false } = {},
) => {
  return { id: `c${ids++}`, author, time, subject, files: [{ path, lines, onlyAdds }] };
};
const series = (count, gap, more = (_index) => ({}), start = 0) =>
  Array.from({ length: count }, (_, index) => commit(start + index * gap, more(index)));
const fix = () => ({ subject: 'Fix the total' });

describe('a rushed burst', () => {
  it.each([
    ['five commits three minutes apart', series(5, 3 * MINUTE), 1],
    ['four commits', series(4, MINUTE), 0],
    ['a longer gap', series(5, 3 * MINUTE + 1), 0],
    ['two authors', series(8, MINUTE, (index) => ({ author: index % 2 })), 0],
    ['half going back to a file', series(6, MINUTE, (index) => ({ path: `src/${index % 3}.ts` })), 1],
    ['less than half going back', series(6, MINUTE, (index) => ({ path: `src/${index % 4}.ts` })), 0],
    ['additions to one list', series(9, MINUTE, () => ({ onlyAdds: true })), 0],
    ['edits of a manual', series(9, MINUTE, () => ({ path: 'README.md' })), 0],
  ])('%s', (_, commits, count) => expect(rules.rushedBursts(commits)).toHaveLength(count));
});

describe('a fix chain', () => {
  it.each([
    ['three fixes two days apart', series(3, 2 * DAY, fix), 1],
    ['two fixes', series(2, DAY, fix), 0],
    ['a longer gap', series(3, 2 * DAY + 1, fix), 0],
    ['a feature between', series(5, MINUTE, (index) => (index === 2 ? {} : fix())), 0],
    ['fixes of different files', series(3, MINUTE, (index) => ({ ...fix(), path: `src/${index}.ts` })), 0],
  ])('%s', (_, commits, count) => expect(rules.fixChains(commits)).toHaveLength(count));

  it.each([
    ...['fix(cart): total', 'SHOP-12: Fixed it', 'Revert "Add tax"', 'hotfix', 'This should really fix it'].map((s) => [
      s,
      1,
    ]),
    ...['Add fixtures', 'Fixture for carts', 'Use a fixed width', 'Add a prefix'].map((s) => [s, 0]),
  ])('reads "%s"', (subject, count) => {
    expect(rules.fixChains(series(3, MINUTE, () => ({ subject })))).toHaveLength(count);
  });
});

it.each([
  ['minor fix', 200, 'src/a.ts', 1],
  ['minor fix', 199, 'src/a.ts', 0],
  ['chore: wip', 500, 'src/a.ts', 1],
  ['Fix typo', 500, 'src/a.ts', 1],
  ['A few small UI tweaks', 500, 'src/a.ts', 1],
  ['Add a small cache', 500, 'src/a.ts', 0],
  ['Detect a typo in a name', 500, 'src/a.ts', 0],
  ['minor update', 5000, 'package-lock.json', 0],
  ['minor update', 5000, 'vendor/lib.js', 0],
])('a minimising message: "%s" on %i lines of %s', (subject, lines, path, count) => {
  expect(rules.minimisingMessages([commit(0, { subject, lines, path })])).toHaveLength(count);
});

describe('a hot spot', () => {
  const others = (times) => series(3 * times, DAY, (index) => ({ path: `src/other${index % 3}.ts` }));
  it.each([
    ['ten changes, five times the median', [...others(2), ...series(10, DAY)], ['src/a.ts']],
    ['nine changes', [...others(1), ...series(9, DAY, () => ({ lines: 99 }))], []],
    ['under five times the median', [...others(3), ...series(14, DAY)], []],
    ['under 200 lines', [...others(1), ...series(10, DAY, () => ({ lines: 19 }))], []],
  ])('%s', (_, commits, paths) => expect(rules.hotSpots(commits).map(({ path }) => path)).toEqual(paths));
});

describe('an avoided area', () => {
  const troubled = (fixes) => series(5, 0, (index) => ({ path: 'billing/tax.ts', ...(index < fixes && fix()) }));
  const later = (count, time) => series(count, 0, undefined, time);
  it.each([
    ['three fixes, 180 days and 50 commits', [...troubled(3), ...later(50, 180 * DAY)], ['billing']],
    ['two fixes', [...troubled(2), ...later(50, 180 * DAY)], []],
    ['179 days', [...troubled(3), ...later(50, 179 * DAY)], []],
    ['49 commits', [...troubled(3), ...later(49, 180 * DAY)], []],
  ])('%s', (_, commits, paths) => expect(rules.avoidedAreas(commits).map(({ path }) => path)).toEqual(paths));
});

describe('untested changes', () => {
  const large = (count, lines = 50) => series(count, 10 * DAY, () => ({ lines }));
  const tests = (count, delay) => series(count, 10 * DAY, () => ({ path: 'test/a.test.ts' }), delay);
  it.each([
    ['three of 50 lines', large(3), 3],
    ['two', large(2), 0],
    ['49 lines', large(3, 49), 0],
    ['tests a day later', [...large(3), ...tests(3, DAY)], 0],
    ['tests later than that', [...large(3), ...tests(3, DAY + 1)], 3],
    ['a quarter of all', [...large(12), ...tests(9, 0)], 3],
    ['less than a quarter', [...large(13), ...tests(10, 0)], 0],
  ])('%s', (_, commits, count) => {
    expect(rules.untestedChanges(commits.toSorted((a, b) => a.time - b.time))).toHaveLength(count);
  });
});

it('reports a habit with its commits, newest first, until it is 90 days old or its file is gone', () => {
  const fixes = series(3, 0, fix);
  const found = (days, files = ['src/a.ts']) => historyFindings([...fixes, commit(days * DAY)], new Set(files));
  expect(found(90)).toMatchObject([
    { rule: 'fix_chain', file: 'src/a.ts', evidence: fixes.toReversed().map(({ id }) => ({ commit: id })) },
  ]);
  expect([found(91), found(90, [])]).toEqual([[], []]);
});

it('joins a security finding to the habit of the commit that brought it', () => {
  const commits = [...series(5, MINUTE), commit(DAY)];
  const patternsOf = (category, { id }) =>
    behaviourIn(commits)({ category, evidence: [{ commit: id }] }).map(({ pattern }) => pattern);
  expect(patternsOf('secret', commits[2])).toEqual(['secrets_in_rushed_commits']);
  expect([patternsOf('secret', commits[5]), patternsOf('history', commits[2])]).toEqual([[], []]);
});
