import { counted } from '../plain-text.js';
import type { Finding, Pattern, Scan } from './shapes.js';
import { describeFinding, voiceFor, type Tone } from './voice.js';

interface Listing {
  total: number;
  findings: Finding[];
}

const MOST_SHOWN = 10;
const paragraphs = (...parts: string[]): string => parts.filter(Boolean).join('\n\n');

function listed({ total, findings }: Listing, tone: Tone): string {
  const shown = findings.slice(0, MOST_SHOWN);
  // A remark is made once, of the first finding that earns it.
  const said = new Set<string>();
  const lines = shown.map((finding) => {
    const remark = `${finding.category} ${voiceFor(finding, tone)}`;
    const line = describeFinding(finding, said.has(remark) ? 'plain' : tone);
    said.add(remark);
    return line;
  });
  return [...lines, ...(total > shown.length ? [`And ${total - shown.length} more.`] : [])].join('\n');
}

function gapsOf({ scanners }: Scan): string {
  const gaps = scanners.filter(({ name, status, detail }) => status !== 'ran' || (name !== 'history' && detail));
  const namesWith = (reason: string | null): string[] =>
    gaps.flatMap(({ name, detail }) => (detail === reason ? [name] : []));
  const lines = [...new Set(gaps.map(({ detail }) => detail))].map(
    (reason) => `- ${namesWith(reason).join(', ')}: ${reason}`,
  );
  return lines.length > 0 ? ['Not run, or not in full, so not known to be clean:', ...lines].join('\n') : '';
}

function habitsOf(patterns: Pattern[]): string {
  const lines = patterns
    .slice(0, 5)
    .map(({ description, occurrences }) => `- ${description} (${counted(occurrences, 'time')})`);
  return lines.length > 0 ? ['Patterns:', ...lines].join('\n') : '';
}

export function scanReply(path: string, scan: Scan, listing: Listing, patterns: Pattern[], tone: Tone): string {
  const { open, new: fresh, recurring, reopened, fixed } = scan.counts;
  const changes = Object.entries({ new: fresh, recurring, reopened, fixed }).filter(([, count]) => count > 0);
  const since = changes.map(([kind, count]) => `${count} ${kind}`).join(', ') || 'no change';
  const headline =
    `Scan ${scan.number} of ${path} scores ${scan.score} of 100, with ${counted(open, 'open finding')}.` +
    (scan.number > 1 ? ` Since the scan before: ${since}.` : '');
  return paragraphs(headline, listed(listing, tone), habitsOf(patterns), gapsOf(scan));
}

export function recurringReply(path: string, scan: Scan, listing: Listing, patterns: Pattern[], tone: Tone): string {
  const scans = `${counted(scan.number, 'scan')} of ${path}`;
  const headline =
    listing.total > 0
      ? `After ${scans}, ${counted(listing.total, 'finding keeps', 'findings keep')} coming back:`
      : `Nothing keeps coming back after ${scans}.`;
  return paragraphs(headline, listed(listing, tone), habitsOf(patterns), gapsOf(scan));
}
