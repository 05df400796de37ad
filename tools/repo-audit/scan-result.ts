import { z } from 'zod';
import type { Audits } from './audits.js';
import { scanReply } from './replies.js';
import { Finding, Pattern, Scan } from './shapes.js';
import { findingsOf, patternsOf, type FindingFilter } from './store/read.js';
import type { StoredRepository } from './store/repositories.js';
import type { Tone } from './voice.js';

export const ScanResult = z.object({
  repository_id: z.string(),
  repo_path: z.string(),
  scan: Scan,
  total: z.int().describe('Of the findings that match, of which `findings` may be only the first'),
  findings: z.array(Finding),
  patterns: z.array(Pattern),
  reply: z.string(),
});

/** A scan with the findings as they stand now. */
export async function scanResult(
  { database, settings }: Audits,
  { id, path }: StoredRepository,
  scan: Scan,
  {
    tone = settings.tone,
    reply = scanReply,
    ...filter
  }: Partial<FindingFilter> & { tone?: Tone; reply?: typeof scanReply } = {},
): Promise<z.infer<typeof ScanResult>> {
  const listing = await findingsOf(database, id, { status: 'open', limit: 200, ...filter });
  const patterns = await patternsOf(database, id);
  return {
    repository_id: id,
    repo_path: path,
    scan,
    ...listing,
    patterns,
    reply: reply(path, scan, listing, patterns, tone),
  };
}
