import { expect, it } from '@jest/globals';
import { readRequests } from '../../bench/eval/labels.js';

const wordsIn = (set) => readRequests(set).map(({ prompt }) => prompt.toLowerCase().replace(/\W+/g, ' ').trim());

it('holds out at least 200 requests, none of which was tuned on', () => {
  const [heldOut, tuned] = [wordsIn('held-out'), new Set(wordsIn('tuning'))];
  expect(new Set(heldOut).size).toBeGreaterThanOrEqual(200);
  expect(heldOut.filter((words) => tuned.has(words))).toEqual([]);
});
