import { z } from 'zod';
import { counted, oneLine } from '../plain-text.js';
import type { Category, Finding } from './shapes.js';

export const Tone = z.enum(['auto', 'plain', 'curious', 'blunt', 'roast']);
export type Tone = z.infer<typeof Tone>;
type Voice = Exclude<Tone, 'auto'>;

/** Each is about the code. None has a place for a name, or says "you". */
const REMARKS: Record<Category, Record<Exclude<Voice, 'plain'>, string>> = {
  secret: {
    curious: 'Is this one live, and is there a reason for it to be in git?',
    blunt: 'It is still in git. Rotate it, then take it out.',
    roast: 'This secret has been on show for so long that it now counts as documentation.',
  },
  risky_code: {
    curious: 'Can outside input reach this line?',
    blunt: 'This line is still unsafe, and will not get better by waiting.',
    roast: 'This line has outlasted every audit, and greets each stranger with the door wide open.',
  },
  dependency: {
    curious: 'Is something holding this version back?',
    blunt: 'The advisory is public and this version is still here. Upgrade it.',
    roast: 'This dependency is no longer pinned. It is fossilised.',
  },
  misconfiguration: {
    curious: 'Is this setting on purpose?',
    blunt: 'This setting is still unsafe. Change it.',
    roast: 'This setting was temporary once. It now has tenure.',
  },
  history: {
    curious: 'What makes this part of the work hard?',
    blunt: 'This is a habit now, not an accident.',
    roast: 'The log has told this story so often that it could be a series.',
  },
};

/** A finding that came back after a fix, or outlived one, has earned more than a mere repeat. */
export function voiceFor(finding: Finding, tone: Tone): Voice {
  if (tone !== 'auto') return tone;
  const failedFixes = finding.fix_attempts.filter(({ outcome }) => outcome === 'not_fixed').length;
  const heat = finding.times_seen + finding.times_reopened + failedFixes;
  return heat >= 5 ? 'roast' : heat >= 3 ? 'blunt' : 'curious';
}

export function placeOf({ file, line }: Pick<Finding, 'file' | 'line'>): string {
  return file === null ? 'the repository' : `${oneLine(file, 300)}${line === null ? '' : `:${line}`}`;
}

/** Commits are named by id alone: a subject may hold a person's name. */
export function describeFinding(finding: Finding, tone: Tone): string {
  const { severity, title, category, evidence, times_seen, times_reopened, fix_attempts } = finding;
  const failedFixes = fix_attempts.filter(({ outcome }) => outcome === 'not_fixed').length;
  const commits = evidence.slice(0, 3).map(({ commit }) => commit.slice(0, 8));
  const voice = voiceFor(finding, tone);
  const facts = [
    times_seen > 1 && `Seen in ${times_seen} scans.`,
    times_reopened > 0 && `Came back after ${counted(times_reopened, 'fix', 'fixes')}.`,
    failedFixes > 0 && `Outlived ${counted(failedFixes, 'fix attempt')}.`,
    commits.length > 0 && `See ${commits.join(', ')}.`,
    voice !== 'plain' && finding.status === 'open' && REMARKS[category][voice],
  ].filter(Boolean);
  return [`- [${severity}] ${title} (${placeOf(finding)})`, ...(facts.length > 0 ? [facts.join(' ')] : [])].join(
    '\n  ',
  );
}
