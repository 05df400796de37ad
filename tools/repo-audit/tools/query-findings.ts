import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { Audits } from '../audits.js';
import { recurringReply } from '../replies.js';
import { scanResult, ScanResult } from '../scan-result.js';
import { Category, RepoPath } from '../shapes.js';
import { Tone } from '../voice.js';

const Query = z.object({
  repo_path: RepoPath.describe("The repository's path or id"),
  categories: z.array(Category).min(1).optional(),
  limit: z.int().min(1).max(200).default(50),
  tone: Tone.optional(),
});

export const queryFindings = defineTool({
  name: 'query_findings',
  title: 'List open findings',
  description: "Gives an audited repository's last scan and its open findings, the worst first.",
  effect: 'read',
  input: Query,
  output: ScanResult,
  run: async ({ repo_path, ...query }, audits: Audits, call) => {
    const { repository, scan } = await audits.scanned(repo_path, call);
    return scanResult(audits, repository, scan, query);
  },
});

export const queryRecurringIssues = defineTool({
  name: 'query_recurring_issues',
  title: 'List recurring findings',
  description:
    'Gives the open findings of an audited repository that several scans have seen, the most often seen first.',
  effect: 'read',
  input: Query.extend({ min_times_seen: z.int32().min(2).default(2) }),
  output: ScanResult,
  run: async ({ repo_path, min_times_seen: seen, ...query }, audits: Audits, call) => {
    const { repository, scan } = await audits.scanned(repo_path, call);
    return scanResult(audits, repository, scan, { ...query, seen, reply: recurringReply });
  },
});
