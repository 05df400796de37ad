import { dirname } from 'node:path/posix';
import { isProduct, isSource, isTest } from '../file-kinds.js';
import type { Commit } from './read-log.js';

// Each rule takes commits oldest first, and gives them back in that order.

const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export interface Place {
  path: string;
  commits: Commit[];
}

const FIX =
  /^(\W*[A-Z]+-\d+\W*)?((hot|bug)?fix(e[sd]|up)?|revert|repair|oops)\b|\b(really|actually|another|properly) fix/i;
const MINIMISING = [
  /\b(minor|small|tiny|quick|little|trivial|slight) (\w+ )?(fix|change|tweak|update|edit|clean-? ?up|refactor|adjustment)(e?s)?\b/i,
  /^(\w+(\(.*?\))?: )?(just )?(a |some |fix(e[sd])? (a )?)?(typo|nit|tweak|wip|misc|stuff|minor|oops|nothing( much| major)?)s?\W*$/i,
];

const isFix = ({ subject }: Commit): boolean => FIX.test(subject.slice(0, 200));
const linesOf = ({ files }: Commit, counts: (path: string) => boolean): number =>
  files.reduce((sum, { path, lines }) => sum + (counts(path) ? lines : 0), 0);
const sourcesOf = ({ files }: Commit): string[] => files.map(({ path }) => path).filter(isSource);

function grouped<Key>(commits: Commit[], keysOf: (commit: Commit) => Key[]): Map<Key, Commit[]> {
  const groups = new Map<Key, Commit[]>();
  for (const commit of commits) {
    for (const key of new Set(keysOf(commit))) {
      const group = groups.get(key);
      if (group) group.push(commit);
      else groups.set(key, [commit]);
    }
  }
  return groups;
}

function runsOf(commits: Commit[], continues: (previous: Commit, commit: Commit) => boolean): Commit[][] {
  const runs: Commit[][] = [];
  for (const [index, commit] of commits.entries()) {
    const previous = commits[index - 1];
    if (previous && continues(previous, commit)) runs.at(-1)?.push(commit);
    else runs.push([commit]);
  }
  return runs;
}

/**
 * Five or more commits of code by one author, each within three minutes of the last, of which half rewrite a file of
 * the same burst. Finished work that is split into commits does not go back, or only adds to a list.
 */
export function rushedBursts(commits: Commit[]): Commit[][] {
  const byAuthor = grouped(commits, (commit) => (sourcesOf(commit).length > 0 ? [commit.author] : []));
  return [...byAuthor.values()]
    .flatMap((own) => runsOf(own, (previous, commit) => commit.time - previous.time <= 3 * MINUTE))
    .filter((burst) => {
      const rewrites = [...grouped(burst, sourcesOf)].flatMap(([path, ofFile]) =>
        ofFile.slice(1).filter(({ files }) => files.some((file) => file.path === path && !file.onlyAdds)),
      );
      return burst.length >= 5 && new Set(rewrites).size >= burst.length / 2;
    });
}

/** Three or more fixes in a row to one file, each within two days of the last. Files that share them count once. */
export function fixChains(commits: Commit[]): Place[] {
  const chains = new Map<string, Place>();
  for (const [path, ofFile] of grouped(commits, sourcesOf)) {
    const runs = runsOf(ofFile, (a, b) => isFix(a) && isFix(b) && b.time - a.time <= 2 * DAY);
    const chained = runs.filter((run) => run.length >= 3).flat();
    const key = chained.map(({ id }) => id).join();
    if (key && !chains.has(key)) chains.set(key, { path, commits: chained });
  }
  return [...chains.values()];
}

/** A message that plays down a change of 200 lines of code or more. */
export function minimisingMessages(commits: Commit[]): Commit[] {
  return commits.filter(
    (commit) =>
      linesOf(commit, isSource) >= 200 && MINIMISING.some((words) => words.test(commit.subject.slice(0, 200))),
  );
}

/**
 * The ten most changed of the files with ten changes or more, five times as many as the median changed file, and 200
 * lines changed in all. A list that gains a line with each feature has fewer.
 */
export function hotSpots(commits: Commit[]): Place[] {
  const files = [...grouped(commits, sourcesOf)]
    .map(([path, ofFile]) => ({ path, commits: ofFile }))
    .sort((a, b) => b.commits.length - a.commits.length);
  const median = files[Math.floor(files.length / 2)]?.commits.length ?? 0;
  const churnOf = ({ path, commits: changes }: Place): number =>
    changes.reduce((sum, commit) => sum + linesOf(commit, (each) => each === path), 0);
  return files.filter((file) => file.commits.length >= Math.max(10, 5 * median) && churnOf(file) >= 200).slice(0, 10);
}

/**
 * A folder whose last five changes held three fixes, and which was then left for 180 days and 50 commits. Code that
 * is merely finished did not end in trouble.
 */
export function avoidedAreas(commits: Commit[]): Place[] {
  const [now, fiftiethLast] = [commits.at(-1)?.time ?? 0, commits.at(-50)?.time ?? -Infinity];
  return [...grouped(commits, (commit) => sourcesOf(commit).map(dirname))]
    .map(([path, ofFolder]) => ({ path, commits: ofFolder.slice(-5) }))
    .filter(({ commits: last }) => {
      const left = last.at(-1)?.time ?? now;
      return now - left >= 180 * DAY && left < fiftiethLast && last.filter(isFix).length >= 3;
    });
}

/** Changes of 50 lines of code or more with no change to a test within a day, if they are three and a quarter of all. */
export function untestedChanges(commits: Commit[]): Commit[] {
  const tested = commits.filter((commit) => linesOf(commit, isTest) > 0).map(({ time }) => time);
  const large = commits.filter((commit) => linesOf(commit, isProduct) >= 50);
  let nearest = 0;
  const untested = large.filter(({ time }) => {
    while ((tested[nearest] ?? Infinity) < time - DAY) nearest++;
    return (tested[nearest] ?? Infinity) > time + DAY;
  });
  return untested.length >= Math.max(3, large.length / 4) ? untested : [];
}
