import type { Repository } from '../../repository/open-repository.js';
import { streamGit } from '../../repository/stream-git.js';
import { text } from 'node:stream/consumers';
import type { Category, Observation } from '../shapes.js';
import { evidenceOf } from './history-findings.js';
import type { Commit } from './read-log.js';
import { fixChains, minimisingMessages, rushedBursts } from './rules.js';

export interface Behaviour {
  pattern: string;
  description: string;
}

const MOST_FILES = 100;
const WITHIN_MS = 8000;

const ARRIVALS: Partial<Record<Category, [name: string, words: string]>> = {
  secret: ['secrets', 'Secrets arrive'],
  risky_code: ['risky_code', 'Risky code arrives'],
  misconfiguration: ['misconfiguration', 'Unsafe configuration arrives'],
};

const HABITS: [name: string, words: string, commitsOf: (commits: Commit[]) => Commit[]][] = [
  ['in_rushed_commits', 'in rushed bursts of commits', (commits) => rushedBursts(commits).flat()],
  ['in_fix_chains', 'in chains of fix after fix', (commits) => fixChains(commits).flatMap((chain) => chain.commits)],
  ['in_minimised_commits', 'in large commits that are called small', minimisingMessages],
];

/** Which patterns a security finding is a case of, going by the commit that brought its line. */
export function behaviourIn(commits: Commit[]): (observation: Observation) => Behaviour[] {
  const habits = HABITS.map(([name, words, commitsOf]) => ({
    name,
    words,
    ids: new Set(commitsOf(commits).map(({ id }) => id)),
  }));
  return ({ category, evidence: [origin] = [] }) => {
    const arrival = ARRIVALS[category];
    if (!arrival || !origin) return [];
    return habits
      .filter(({ ids }) => ids.has(origin.commit))
      .map(({ name, words }) => ({ pattern: `${arrival[0]}_${name}`, description: `${arrival[1]} ${words}` }));
  };
}

/** Gives findings the commit that last wrote their line as evidence: secrets first, and within a bound of time. */
export async function traceOrigins(
  repository: Repository,
  head: string,
  commits: Commit[],
  observations: Observation[],
): Promise<void> {
  const traceable = Object.keys(ARRIVALS).flatMap((category) =>
    observations.filter((each) => each.category === category && each.line !== null),
  );
  const byId = new Map(commits.map((commit) => [commit.id, commit]));
  const signal = AbortSignal.timeout(WITHIN_MS);
  for (const file of [...new Set(traceable.flatMap(({ file }) => file ?? []))].slice(0, MOST_FILES)) {
    if (signal.aborted) return;
    const own = traceable.filter((each) => each.file === file);
    const ranges = own.slice(0, 200).map(({ line }) => `-L${line},${line}`);
    const args = [
      'blame',
      '--incremental',
      '--no-textconv',
      '--no-ignore-revs-file',
      '-w',
      ...ranges,
      head,
      '--',
      file,
    ];
    // A scanner may name a line or a file that does not exist. The finding then has no evidence.
    const blame = await text(streamGit(repository, args, { signal })).catch(() => '');
    for (const [, id = '', first, count] of blame.matchAll(/(?:^|\n)([0-9a-f]{40,64}) \d+ (\d+) (\d+)(?=\n)/g)) {
      const commit = byId.get(id);
      for (const observation of own) {
        const offset = (observation.line ?? 0) - Number(first);
        if (commit && offset >= 0 && offset < Number(count)) observation.evidence = [evidenceOf(commit)];
      }
    }
  }
}
