import { canonical, digestOfText } from '../domain/digest.js';
import type { Basis, Decision, Outline } from '../domain/draft.js';
import { callsAllowed, judge, policyHash, type Policy, type Requested } from '../domain/gate/policy.js';
import { isAllowed } from '../domain/glob.js';
import type { JsonObject } from '../domain/json.js';
import { LIMITS } from '../domain/limits.js';
import { difference, type History } from '../domain/manifest/amend.js';
import type { Compiled } from '../domain/manifest/compile.js';
import { estimateOf } from '../domain/manifest/estimate.js';
import { MANIFEST_FORMAT, type Manifest } from '../domain/manifest/manifest.js';
import type { Pins } from '../domain/manifest/pin.js';
import { Refusal } from '../domain/refusal.js';

export interface ManifestRequest {
  plan: Requested & { id: string; run: number };
  basis: Basis;
  answers: JsonObject;
  wanted: Compiled;
  history: History;
  pins: Pins;
  policy: Policy;
}

/** The manifest of the plan's next run, and what policy says of it. */
export function draftManifest(request: ManifestRequest): {
  manifest: Manifest;
  review: Outline['review'];
  decision: Decision;
} {
  const { plan, basis, answers, wanted, history, pins, policy } = request;
  const { action, capsule, tool_limits, max_steps = Infinity } = basis;
  const manifest: Manifest = {
    format: MANIFEST_FORMAT,
    plan_id: plan.id,
    run: plan.run + 1,
    action,
    capsule: capsule?.id ?? '',
    answers,
    policy_hash: policyHash(policy),
    ...difference(wanted, history, pins, action === 'undo'),
  };
  const text = canonical(manifest);
  if (Buffer.byteLength(text) > LIMITS.manifestBytes) {
    throw new Refusal(
      'limit_exceeded',
      'A manifest may be at most 16 MiB. Split the plan, or make its arguments smaller.',
    );
  }

  const estimate = estimateOf(manifest);
  for (const { tool } of callsAllowed(manifest)) {
    if (tool_limits.every((globs) => isAllowed(globs, tool))) continue;
    pins.problems.add(
      'tool_not_allowed',
      `${tool} is not among the tools that this request, or its key, is limited to`,
    );
  }
  if (wanted.steps.length > max_steps) {
    pins.problems.add(
      'too_many_steps',
      `the plan has ${wanted.steps.length} steps, and the request allows ${max_steps}`,
    );
  }

  const verdict = judge(policy, manifest, plan);
  const { steps: calls, cost, tokens } = estimateOf({ steps: manifest.steps.filter(({ undoes }) => !undoes) });
  const steps = [
    ...manifest.steps.map(({ id, module, title, tool }) => ({ id, module, title, tool, status: 'pending' as const })),
    ...manifest.skipped.map((step) => ({ ...step, status: 'skipped' as const })),
  ];
  return {
    manifest,
    review: {
      digest: digestOfText(text),
      policy_hash: manifest.policy_hash,
      verdict,
      estimate,
      spend: { calls, cost, tokens },
      steps,
    },
    decision: {
      kind: 'policy',
      subject: 'approval',
      chosen: verdict.outcome,
      reason: verdict.reasons.join('; ') || `no rule matches, and the policy asks for ${verdict.required}`,
      alternatives: ['deny', 'ask', 'auto_approve'].filter((outcome) => outcome !== verdict.outcome),
    },
  };
}
