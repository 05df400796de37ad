import { counted } from '../../plain-text.js';
import type { Evidence, Observation, Severity } from '../shapes.js';
import type { Commit } from './read-log.js';
import { avoidedAreas, DAY, fixChains, hotSpots, minimisingMessages, rushedBursts, untestedChanges } from './rules.js';

/** History cannot be mended, so a habit is judged on the days before the newest commit, and ends by ageing out. */
const RECENT_DAYS = 90;
const MOST_EVIDENCE = 20;

export function evidenceOf({ id, time, subject }: Commit): Evidence {
  return { commit: id, at: new Date(time).toISOString(), subject };
}

/** `present`: the files that exist today. */
export function historyFindings(commits: Commit[], present: ReadonlySet<string>): Observation[] {
  const since = (commits.at(-1)?.time ?? 0) - RECENT_DAYS * DAY;
  const living = commits.map((commit) => ({ ...commit, files: commit.files.filter(({ path }) => present.has(path)) }));
  const [recent, recentLiving] = [commits, living].map((all) => all.filter(({ time }) => time >= since)) as [
    Commit[],
    Commit[],
  ];
  const found: Observation[] = [];
  const add = (rule: string, severity: Severity, file: string | null, proof: Commit[], title: string): void => {
    const evidence = proof
      .toSorted((a, b) => a.time - b.time)
      .slice(-MOST_EVIDENCE)
      .reverse()
      .map(evidenceOf);
    if (proof.length > 0) found.push({ rule, severity, category: 'history', title, file, line: null, evidence });
  };

  const bursts = rushedBursts(recent);
  add('rushed_bursts', 'low', null, bursts.flat(), `${counted(bursts.length, 'rushed burst')} of commits`);
  const minimised = minimisingMessages(recent);
  add('minimising_messages', 'medium', null, minimised, `${counted(minimised.length, 'large change')} called small`);
  const untested = untestedChanges(recent);
  add('untested_changes', 'medium', null, untested, `${untested.length} large changes with no change to a test`);
  for (const { path, commits: fixes } of fixChains(recentLiving))
    add('fix_chain', 'medium', path, fixes, `Fix after fix: ${fixes.length} in quick succession`);
  for (const { path, commits: changes } of hotSpots(recentLiving))
    add('hot_spot', 'low', path, changes, `Hot spot: ${changes.length} changes in ${RECENT_DAYS} days`);
  for (const { path, commits: last } of avoidedAreas(living))
    add('avoided_area', 'low', path, last, 'Left alone since a run of fixes');
  return found;
}
