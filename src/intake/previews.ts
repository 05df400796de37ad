import { z } from 'zod';
import { contract } from '../domain/graph.js';
import { Estimate } from '../domain/manifest/estimate.js';
import { Changes, graphOf, isIrreversible, Manifest, nameOf, Notice } from '../domain/manifest/manifest.js';
import { asMermaid, simulate } from '../domain/manifest/simulate.js';
import { summarise } from '../domain/manifest/summary.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { listed } from '../domain/wording.js';
import type { Timings } from '../memory/timings.js';
import type { Plans } from '../plans/plans.js';
import { expectedOverrun } from '../plans/review.js';
import { readRevision } from '../plans/revisions.js';
import type { Config } from '../platform/config/load-config.js';

export const Preview = z
  .object({
    digest: z.string().describe('What to approve: the SHA-256 of the manifest as RFC 8785 canonical JSON'),
    manifest: Manifest,
    summary: z.string(),
    estimate: Estimate.extend({
      duration_s: z.number().nullable().describe('From recorded timings; null if none of its tools has been timed'),
      untimed_tools: z.array(z.string()).describe('With any of these, the duration is a lower bound'),
      critical_path: z.array(z.string()),
    }),
    problems: z.array(Notice).describe('Each of these refuses an approval'),
    warnings: z.array(Notice),
    risks: z.array(z.string()),
    changes: Changes,
    irreversible: z.array(z.string()).describe('The steps that change something, and have no undo call'),
    graph: z
      .array(z.object({ id: z.string(), depends_on: z.array(z.string()) }))
      .describe('What waits for what, in order. A node is a step, a whole for_each by its `group`, or else a join'),
  })
  .meta({ id: 'Preview' });
export type Preview = z.infer<typeof Preview>;

export class Previews {
  constructor(
    private readonly plans: Plans,
    private readonly timings: Timings,
    private readonly config: Config,
  ) {}

  async read(actor: Principal, id: string, isWhole = false): Promise<Preview> {
    const preview = await this.stored(actor, id, isWhole);
    const { manifest, estimate } = preview;
    const timings = await this.timings.of(actor.tenant, [...new Set(manifest.steps.map(({ tool }) => tool))]);
    const names = new Set(manifest.steps.map(nameOf));
    return {
      ...preview,
      irreversible: manifest.steps.filter(isIrreversible).map(({ id }) => id),
      graph: [...contract(graphOf(manifest), (id) => names.has(id))].map(([id, depends_on]) => ({ id, depends_on })),
      estimate: { ...estimate, ...simulate(manifest, timings, this.config.file.runs.parallel_steps) },
    };
  }

  async graph(actor: Principal, id: string): Promise<string> {
    return asMermaid((await this.stored(actor, id)).manifest);
  }

  private stored(
    actor: Principal,
    id: string,
    isWhole = false,
  ): Promise<Omit<Preview, 'estimate' | 'irreversible' | 'graph'> & { estimate: Estimate }> {
    return this.plans.read(actor, id, async (plan, sql) => {
      const { outline, manifest } = await readRevision(sql, plan.id, plan.revision, 'outline', 'manifest');
      const { review, questions, problems, warnings, risks } = outline;
      if (!review || !manifest) {
        throw new Refusal(
          'invalid_state',
          `The plan has open questions: ${listed(questions.map(({ question_id }) => question_id))}. Answer them first.`,
        );
      }
      const overrun =
        plan.status === 'review' ? expectedOverrun(plan, outline, this.config.tenant(plan.tenant)) : undefined;
      return {
        digest: review.digest,
        manifest,
        summary: summarise(manifest, review.verdict, isWhole),
        estimate: review.estimate,
        problems,
        risks,
        changes: manifest.changes,
        warnings: overrun ? [...warnings, { code: 'budget_exceeded', message: overrun }] : warnings,
      };
    });
  }
}
