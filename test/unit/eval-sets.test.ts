import { expect, it } from '@jest/globals';
import { readJobs } from '../../bench/eval/jobs.js';
import { readRequests } from '../../bench/eval/labels.js';

const wordsIn = (set) => readRequests(set).map(({ prompt }) => prompt.toLowerCase().replace(/\W+/g, ' ').trim());

it.each(['held-out', 'jobs/held-out'])(
  '%s has at least 200 requests, none of which was tuned on or fitted to',
  (set) => {
    const [heldOut, seen] = [wordsIn(set), new Set(['tuning', 'fitting', 'jobs/fitting'].flatMap(wordsIn))];
    expect(new Set(heldOut).size).toBeGreaterThanOrEqual(200);
    expect(heldOut.filter((words) => seen.has(words))).toEqual([]);
  },
);

it('gives each invented job an id of its own, by which its requests name it', () => {
  const ids = ['fitting', 'held-out'].flatMap(readJobs).map(({ id }) => id);
  const named = ['jobs/fitting', 'jobs/held-out'].flatMap((set) => readRequests(set)).map(({ capsule }) => capsule);
  expect([...new Set(named)].sort()).toEqual(ids.sort());
});
