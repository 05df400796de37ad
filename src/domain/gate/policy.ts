import { z } from 'zod';
import { Condition, INLINE } from '../capsule/schema.js';
import { splitTool } from '../capsule/structure.js';
import { digestOf } from '../digest.js';
import { durationSchema } from '../duration.js';
import { Expression } from '../expressions/expression.js';
import { isMarked } from '../expressions/markers.js';
import { closed } from '../faults.js';
import { isObject, type Json, type JsonObject } from '../json.js';
import { estimateOf } from '../manifest/estimate.js';
import { isConfirm, type Call, type Manifest } from '../manifest/manifest.js';
import { messageOf } from '../refusal.js';
import { counted, suggestion } from '../wording.js';

/** A condition in the configuration, which may read only `roots`. */
export function conditionOver(roots: readonly string[]): z.ZodType<string> {
  return Condition.superRefine((source, context) => {
    try {
      const [root] = Expression.parse(source).references.find(([name]) => !roots.includes(name)) ?? [];
      if (root)
        context.addIssue({ code: 'custom', message: `"${root}" cannot be read here${suggestion(root, roots)}` });
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
    }
  });
}

const Rule = closed({
  when: conditionOver(['capsule', 'action', 'answers', 'steps', 'estimate', 'requester', 'persona']),
  then: z.enum(['deny', 'auto_approve']).optional(),
  approvals: z.int().min(1).optional(),
  group: z.string().optional(),
  reason: z.string().optional(),
}).refine((rule) => (rule.then === undefined) !== (rule.approvals === undefined && rule.group === undefined), {
  error: 'a rule has either "then", or "approvals" and perhaps "group"',
});
type Rule = z.infer<typeof Rule>;

export const Policy = closed({
  approvals: z
    .int()
    .min(1, { error: 'must be 1 or more; a rule with "then: auto_approve" needs no person' })
    .default(1),
  self_approval: z.boolean().default(true),
  rules: z.array(Rule).default([]),
  auto_approve_sessions: z.boolean().default(true),
  require_policy_headers: z.boolean().default(false),
  expires_after: durationSchema('365d').default('7d'),
});
export type Policy = z.infer<typeof Policy>;

export const Verdict = z.object({
  outcome: z.enum(['deny', 'ask', 'auto_approve']),
  required: z.number(),
  groups: z.array(z.object({ group: z.string(), approvals: z.number() })),
  reasons: z.array(z.string()),
});
export type Verdict = z.infer<typeof Verdict>;

export interface Requested {
  requester: string;
  persona: string | null;
  in_session: boolean;
}

/** Of what can change a verdict, and nothing else, so that a new setting does not void approvals. */
export function policyHash({ approvals, self_approval, rules, auto_approve_sessions }: Policy): string {
  return digestOf({ approvals, self_approval, rules, ...(!auto_approve_sessions && { auto_approve_sessions }) });
}

/** Every call that approving this manifest lets run with no further approval. */
export function callsAllowed({
  steps,
}: Pick<Manifest, 'steps'>): (Call & { id: string; kind: string; respond?: JsonObject })[] {
  const made = steps.filter(({ keeps }) => !keeps);
  const mayRollBack = made.some(({ on_failure }) => on_failure === 'undo');
  return made
    .filter((step) => !isConfirm(step))
    .flatMap((step) => [
      { ...step, kind: step.undoes ? 'undo' : 'do' },
      ...(step.reconcile ? [{ ...step.reconcile, id: step.id, kind: 'reconcile' }] : []),
      ...(step.undo && mayRollBack ? [{ ...step.undo, id: step.id, kind: 'undo' }] : []),
    ]);
}

/** The strictest matching rule wins: deny, then the most approvals, then auto-approval. */
export function judge(policy: Policy, manifest: Manifest, requested: Requested): Verdict {
  const calls = callsAllowed(manifest);
  const { matched, broken } = matchRules(policy.rules, manifest, calls, requested);
  const because = ({ reason, when }: Rule): string => reason ?? `the rule \`${when}\``;
  const verdict = (outcome: Verdict['outcome'], reasons: string[]): Verdict => ({
    outcome,
    required: policy.approvals,
    groups: [],
    reasons,
  });

  const denials = [...matched.filter(({ then }) => then === 'deny').map(because), ...broken];
  if (denials.length > 0) return verdict('deny', denials);

  const asking = matched
    .filter(({ then }) => then === undefined)
    .map((rule) => ({ ...rule, approvals: rule.approvals ?? 1 }));
  if (asking.length > 0) {
    const whom = ({ approvals, group }: (typeof asking)[number]): string =>
      counted(approvals, 'person', 'people') + (group === undefined ? '' : ` from ${group}`);
    return {
      outcome: 'ask',
      required: Math.max(policy.approvals, ...asking.map(({ approvals }) => approvals)),
      groups: asking.flatMap(({ group, approvals }) => (group === undefined ? [] : [{ group, approvals }])),
      reasons: asking.map((rule) => `${because(rule)}: ${whom(rule)}`),
    };
  }

  const isHarmless = calls.every(({ built_in, unattended }) => built_in && unattended);
  if (requested.in_session && policy.auto_approve_sessions && isHarmless)
    return { ...verdict('auto_approve', ["a session's plan that calls only built-in, unattended tools"]), required: 0 };

  const automatic = matched.find(({ then }) => then === 'auto_approve');
  if (!automatic) return verdict('ask', []);
  const watched = manifest.capsule === INLINE ? calls.find(({ unattended }) => !unattended) : undefined;
  if (watched) return verdict('ask', [`no operator wrote this plan, and ${watched.tool} is not marked unattended`]);
  return { ...verdict('auto_approve', [because(automatic)]), required: 0 };
}

function matchRules(
  rules: readonly Rule[],
  manifest: Manifest,
  calls: ReturnType<typeof callsAllowed>,
  { requester, persona }: Requested,
): { matched: Rule[]; broken: string[] } {
  const result = { matched: [] as Rule[], broken: [] as string[] };
  if (rules.length === 0) return result;
  let readUnknown: boolean;
  const guard = (value: Json): Json => guarded(value, () => (readUnknown = true));
  const steps = calls.map(({ id, kind, tool, effect, cost, tokens, args, respond = {} }) => {
    return { id, kind, tool, server: splitTool(tool)[0], effect, cost, tokens, args, respond };
  });
  const { capsule, action, answers } = manifest;
  const scope = guard({
    capsule,
    action,
    answers,
    steps,
    estimate: estimateOf(manifest),
    requester,
    persona,
  }) as JsonObject;

  for (const rule of rules) {
    readUnknown = false;
    let fault: string | undefined;
    try {
      const value = Expression.parse(rule.when).evaluate(scope);
      if (typeof value !== 'boolean') fault = `\`${rule.when}\` must give true or false`;
      else if (value) result.matched.push(rule);
    } catch (error) {
      fault = messageOf(error);
    }
    if (readUnknown) fault = `\`${rule.when}\` reads a secret, or a value that is decided during the run`;
    if (fault) result.broken.push(`a rule${rule.reason ? ` (${rule.reason})` : ''} cannot be evaluated: ${fault}`);
  }
  return result;
}

/** A copy that reports any read of a late value or a secret, even one whose error CEL would swallow. */
function guarded(value: Json, onRead: () => void): Json {
  if (!Array.isArray(value) && !isObject(value)) return value;
  const copy = Array.isArray(value) ? [] : {};
  for (const [key, item] of Object.entries(value)) {
    const property = isMarked(item) ? { get: () => (onRead(), null) } : { value: guarded(item, onRead) };
    Object.defineProperty(copy, key, { enumerable: true, ...property });
  }
  return copy;
}
