import { z } from 'zod';

/** The worst first. */
export const Severity = z.enum(['critical', 'high', 'medium', 'low']);
export type Severity = z.infer<typeof Severity>;

export const Category = z.enum(['secret', 'risky_code', 'dependency', 'misconfiguration', 'history']);
export type Category = z.infer<typeof Category>;

export const Name = z.string().regex(/^[a-z][a-z0-9_]{0,59}$/, 'use up to 60 lower-case letters, digits and "_"');
export const CommitId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "give the commit's whole id");
export const RepoPath = z.string().trim().min(1).max(4096).describe("The repository's path");

/** A commit, and never its author. */
export const Evidence = z.object({ commit: z.string(), at: z.string(), subject: z.string() });
export type Evidence = z.infer<typeof Evidence>;

/** What one scan saw. */
export interface Observation {
  rule: string;
  severity: Severity;
  category: Category;
  title: string;
  file: string | null;
  line: number | null;
  /** The newest first. */
  evidence?: Evidence[];
  /** Goes into its signature, and is not stored. */
  anchor?: string;
}

export const ScannerStatus = z.object({
  name: z.string(),
  status: z.enum(['ran', 'partial', 'not_run']),
  findings: z.int().nullable(),
  detail: z.string().nullable(),
});
export type ScannerStatus = z.infer<typeof ScannerStatus>;

export interface ScannerResult extends Omit<ScannerStatus, 'findings'> {
  observations: Observation[];
  /** Files that it did not read. Their findings stay open. */
  unread: string[];
}

export const Finding = z.object({
  id: z.string(),
  signature: z.string(),
  scanner: z.string(),
  rule: z.string(),
  severity: Severity,
  category: Category,
  title: z.string(),
  file: z.string().nullable(),
  line: z.int().nullable(),
  evidence: z.array(Evidence),
  status: z.enum(['open', 'fixed']),
  recurring: z.boolean(),
  times_seen: z.int(),
  times_reopened: z.int(),
  first_scan: z.int(),
  last_scan: z.int(),
  fixed_scan: z.int().nullable(),
  fix_attempts: z.array(
    z.object({ at: z.string(), plan_id: z.string().nullable(), outcome: z.enum(['pending', 'fixed', 'not_fixed']) }),
  ),
});
export type Finding = z.infer<typeof Finding>;

export const Counts = z.object({
  open: z.int(),
  new: z.int(),
  recurring: z.int(),
  reopened: z.int(),
  fixed: z.int(),
  by_severity: z.record(Severity, z.int()),
  by_category: z.record(Category, z.int()),
});
export type Counts = z.infer<typeof Counts>;

export const Scan = z.object({
  id: z.string(),
  number: z.int(),
  scanned_at: z.string(),
  commit: z.string().nullable(),
  plan_id: z.string().nullable(),
  session_id: z.string().nullable(),
  score: z.int(),
  counts: Counts,
  scanners: z.array(ScannerStatus),
});
export type Scan = z.infer<typeof Scan>;

export const Pattern = z.object({
  name: z.string(),
  description: z.string(),
  occurrences: z.int(),
  first_seen_at: z.string(),
  last_seen_at: z.string(),
  evidence: z.array(z.object({ commit: z.string(), finding_id: z.string(), seen_at: z.string() })),
});
export type Pattern = z.infer<typeof Pattern>;

export const Discovery = z.object({
  repo_rating: z.int().min(1).max(10).describe("The owner's own rating"),
  potential: z.enum(['Low', 'Mid', 'High']),
  reasoning: z.string().trim().min(1).max(10_000),
});
export type Discovery = z.infer<typeof Discovery>;
