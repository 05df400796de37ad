import * as z from 'zod/mini';

/** The worst first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const Finding = z.object({
  id: z.string(),
  scanner: z.string(),
  rule: z.string(),
  title: z.string(),
  severity: z.enum(SEVERITIES),
  file: z.nullable(z.string()),
  line: z.nullable(z.number()),
  evidence: z.array(z.object({ commit: z.string(), at: z.string(), subject: z.string() })),
  recurring: z.boolean(),
  times_seen: z.number(),
  times_reopened: z.number(),
  first_scan: z.number(),
  fixed_scan: z.nullable(z.number()),
  fix_attempts: z.array(z.object({ at: z.string(), plan_id: z.nullable(z.string()), outcome: z.string() })),
});
export type Finding = z.infer<typeof Finding>;

// Any capsule may name an output `findings` or `diff`, so a view is chosen only by values that have its whole shape.
export const DiagramResult = z.object({
  diagram_uri: z.string().check(z.regex(/^diagram:\/\/[\w-]+\/versions\/\d+$/)),
});
export const FindingsResult = z.object({ repo_path: z.string(), findings: z.array(Finding) });
export const FixPromptResult = z.object({ repo_path: z.string(), fix_prompt: z.string() });
export const ChangeResult = z.object({ change_id: z.guid(), repo_path: z.string() });
export const Change = z.object({
  commit: z.nullable(z.string()),
  items: z.array(
    z.object({ title: z.string(), outcome: z.string(), files: z.array(z.string()), detail: z.nullable(z.string()) }),
  ),
  checks: z.array(z.object({ name: z.string(), passed: z.boolean(), detail: z.string(), output: z.string() })),
  diff: z.string(),
});
export type Change = z.infer<typeof Change>;

export const REPOSITORIES = 'repo-audit://repositories';

export interface Scan {
  number: number;
  scanned_at: string;
  commit: string | null;
  plan_id: string | null;
  score: number;
  counts: Record<'open' | 'new' | 'recurring' | 'reopened' | 'fixed', number> & {
    by_severity: Record<Severity, number>;
  };
  scanners: { name: string; status: 'ran' | 'partial' | 'not_run'; findings: number | null; detail: string | null }[];
}

export interface Repository {
  id: string;
  path: string;
  last_scan: Scan | null;
}

export const nameOf = (path: string): string => path.split('/').findLast(Boolean) ?? path;

export const scannersRun = ({ scanners }: Scan): string =>
  `${scanners.filter(({ status }) => status === 'ran').length} of ${scanners.length}`;
