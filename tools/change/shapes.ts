import { z } from 'zod';

export const ChangeKey = z.string().regex(/^[\w-]{1,100}$/, "use letters, digits, - and _; the plan's id will do");

export const PlanInput = z.object({
  repo_path: z.string().trim().min(1).max(4096).describe("The repository's path"),
  change_plan: z.string().min(1).max(500_000).describe('Markdown, with unified diffs, prose, or both'),
});

export const Item = z.object({
  title: z.string(),
  kind: z.enum(['diff', 'prose']),
  outcome: z.enum(['applied', 'no_change', 'failed', 'not_applied']),
  files: z.array(z.string()),
  detail: z.string().nullable().describe('Why it was not applied, or the last words of the agent'),
});
export type Item = z.infer<typeof Item>;

export const CheckResult = z.object({
  name: z.string(),
  passed: z.boolean(),
  detail: z.string(),
  output: z.string().describe('The end of what it printed'),
});
export type CheckResult = z.infer<typeof CheckResult>;

export const Change = z.object({
  id: z.string(),
  status: z.enum(['applying', 'pending', 'merged', 'reverted', 'discarded']),
  title: z.string(),
  repo_path: z.string(),
  target_branch: z.string(),
  base: z.string().describe("The target branch's commit that the change starts from"),
  branch: z.string(),
  commit: z.string().nullable(),
  verdict: z.string().describe('One line that says all that went wrong, or that nothing did'),
  files: z.array(z.string()),
  items: z.array(Item),
  checks: z.array(CheckResult),
  landed_as: z.string().nullable().describe('The commit, or the merge commit that brought it in'),
  reverted_by: z.string().nullable(),
});
export type Change = z.infer<typeof Change>;
