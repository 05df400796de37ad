import { describe, expect, it } from '@jest/globals';
import { exactPatch } from '../../tools/change/plan/exact-patch.js';
import { readPlan } from '../../tools/change/plan/read-plan.js';
import { Settings } from '../../tools/change/settings.js';

const FILE = 'one\n\ttwo\n\nthree\nfour\n';
const HUNK = ' one\n-\ttwo\n+\t2\n \n three';
const DIFF = `--- a/f.txt\n+++ b/f.txt\n@@ -1,4 +1,4 @@\n${HUNK}`;
const fenced = (diff, fence = '```diff') => `${fence}\n${diff}\n${fence.replace(/\w/g, '')}`;
const patchOf = async (plan, content = FILE) =>
  exactPatch((await readPlan(plan)).items[0].diffs[0], content ?? undefined);
const hunkOf = async (hunk, content) => (await patchOf(`--- a/f\n+++ b/f\n${hunk}`, content)).replace(/^[^@]*/, '');

describe('a diff as people and models write it', () => {
  const EXACT = 'diff --git "a/f.txt" "b/f.txt"\n--- "a/f.txt"\n+++ "b/f.txt"\n@@ -2,1 +2,1 @@\n-\ttwo\n+\t2\n';
  it.each([
    ['fenced', fenced(DIFF)],
    ['bare', `${DIFF}\n`],
    ['bare, before a list', `${DIFF}\n\n- Then rest`],
    ['in a fence with no language', fenced(DIFF, '```')],
    ['between tildes', fenced(DIFF, '~~~patch')],
    ['in a fence that is never closed', `\`\`\`diff\n${DIFF}\n`],
    ['with CRLF and a byte-order mark', `\uFEFF# Plan\n\n${fenced(DIFF)}\n`.replaceAll('\n', '\r\n')],
    ['indented in a list', `1. Do it:\n\n${fenced(DIFF).replace(/^/gm, '   ')}\n2. Rest`],
    ['with wrong counts and lines', fenced(DIFF.replace('-1,4 +1,4', '-40,2 +41,9'))],
    ['with no numbers', fenced(DIFF.replace('-1,4 +1,4', '...'))],
    ['with no space on context', fenced(DIFF.replace(/^ /gm, ''))],
    [
      'with no prefixes, and times',
      fenced(DIFF.replace('a/f.txt', 'f.txt.orig\t2026-01-01').replace('b/f.txt', 'f.txt\t2026-01-02')),
    ],
    ["with git's header", fenced(`diff --git a/f.txt b/f.txt\nindex 123..456 100644\n${DIFF}`)],
  ])('%s', async (_, plan) => expect(await patchOf(plan)).toBe(EXACT));

  it.each([
    ['keeps CRLF', '@@\n a\n+b', 'a\r\n', '@@ -1,0 +2,1 @@\n+b\r\n'],
    [
      'keeps a missing last newline',
      '@@\n-a\n+b',
      'a',
      '@@ -1,1 +1,1 @@\n-a\n\\ No newline at end of file\n+b\n\\ No newline at end of file\n',
    ],
    [
      'adds one where it says so',
      '@@\n-a\n\\ No newline\n+a',
      'a',
      '@@ -1,1 +1,1 @@\n-a\n\\ No newline at end of file\n+a\n',
    ],
    ['goes by its line where it fits twice', '@@ -3 +3 @@\n-a\n+b', 'a\nx\na\n', '@@ -3,1 +3,1 @@\n-a\n+b\n'],
    ['takes hunks in any order', '@@\n-c\n+3\n@@\n-b\n+2', 'a\nb\nc\n', '@@ -2,2 +2,2 @@\n-b\n-c\n+2\n+3\n'],
    [
      'may remove a line that begins with dashes',
      '@@\n--- a\n+++ b\n x',
      '-- a\nx\n',
      '@@ -1,1 +1,1 @@\n--- a\n+++ b\n',
    ],
  ])('%s', async (_, hunk, content, exact) => expect(await hunkOf(hunk, content)).toBe(exact));

  it('may show a fence as context', async () => {
    expect(await patchOf(fenced('--- a/f\n+++ b/f\n@@\n ```\n-a\n+b'), '```\na\n')).toMatch(/-a\n\+b\n$/);
  });

  it.each([
    ['@@\n-a\n+b', 'a\na\n', 'hunk 1 of f fits in 2 places'],
    ['@@\n-z\n+b', 'a\n', 'hunk 1 of f does not match'],
    ['@@\n+b', 'a\n', 'has no context'],
    ['@@\n-a\n+b\n@@\n-a\n+c', 'a\n', 'change the same lines'],
    ['@@\n-a\n+b', null, 'f is not a committed file'],
  ])('is refused, not guessed at: %j', (hunk, content, why) => expect(hunkOf(hunk, content)).rejects.toThrow(why));

  it.each(['../x', '/etc/x', '.git/config', 'a/.GIT/x'])('may not name %s', (path) =>
    expect(readPlan(`--- /dev/null\n+++ ${path}\n@@\n+x`)).rejects.toThrow('not a path from the top of the repository'),
  );

  it('must name its file', () =>
    expect(readPlan(fenced('-a\n+b'))).rejects.toThrow('item 1 cannot be used: it names no file'));
});

it("refuses an agent command that would put a plan's text inside a script", () => {
  const isValid = (...args) => Settings.safeParse({ agent: { command: 'sh', args } }).success;
  expect([isValid('-p', '{prompt}'), isValid('--message={prompt}'), isValid('-c', 'agent "{prompt}"')]).toEqual([
    true,
    true,
    false,
  ]);
});

describe("a plan's items", () => {
  const D = fenced(DIFF);
  it.each([
    ['Rename the cart.', ['Rename the cart.']],
    ['# Rename the cart', ['Rename the cart']],
    ['# Plan\n\nRename the cart.', ['Rename the cart.']],
    ['Rename it in:\n- a.js\n- b.js', ['Rename it in']],
    ['- Rename it\n- Test it', ['Rename it', 'Test it']],
    ['# Plan\n\nWhy.\n\n## Steps\n\n- [ ] One\n- [ ] Two', ['One', 'Two']],
    ['# Plan\n\nWhy.\n\n## Background\n\n1. Old\n\n## 1. One\n\nDo it.\n\n## 2. Two', ['One', 'Two']],
    ['## Changes\n\n### One\n\nDo it.\n\n## Two\n\nDo it.', ['One', 'Two']],
    [`Use a digit:\n${D}\n${D}\nThen test it.`, ['Use a digit (2)', 'Then test it.']],
    [`1. One\n2. Two\n\n${D}\n\n3. Three`, ['One', 'Two (1)', 'Three']],
    [`# Plan\n\n## One\n\n${D}\n\n## Two\n\n\`\`\`js\n# not a heading\n\`\`\``, ['One (1)', 'Two']],
    ['# Plan\n\n1. One\n\n## Two', ['One', 'Two']],
    ['1. One\n\n- Two', ['One', 'Two']],
    [D, ['Change f.txt (1)']],
  ])('of %j', async (plan, titles) => {
    const { items } = await readPlan(plan);
    expect(items.map(({ title, diffs }) => (diffs.length > 0 ? `${title} (${diffs.length})` : title))).toEqual(titles);
  });

  it('are refused when there are none, or over 100', async () => {
    await expect(readPlan(' \n---\n')).rejects.toThrow('asks for nothing');
    await expect(readPlan('1. Do it\n'.repeat(101))).rejects.toThrow('has 101 items');
  });
});
