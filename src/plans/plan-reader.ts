import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import { durationMs } from '../domain/duration.js';
import { mapValues } from '../domain/json.js';
import type { Action } from '../domain/manifest/manifest.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { holdViewOf } from '../domain/run/hold.js';
import type { PlanStatus } from '../domain/run/states.js';
import type { Config } from '../platform/config/load-config.js';
import { pageOf, positionIn, type Page, type PageQuery } from '../platform/paging.js';
import { selectRows, usualColumns } from '../platform/rows.js';
import type { Settings } from '../platform/settings.js';
import { allowedTo } from './allowed.js';
import { pageOfPlan } from './page-of-plan.js';
import type { PlanSummary, PlanView, RevisionSummary, RevisionView, StepDetail, StepView } from './plan-view.schema.js';
import { readableBy, type Plans } from './plans.js';
import { readRun } from './results.js';
import { budgetOf, reviewOf } from './review.js';
import { readRevision } from './revisions.js';
import { plannedStepViews, readCall, readStepViews } from './step-views.js';
import { AnswerRow, ModuleRow, PlanRow, RevisionRow, ToolBindingRow, type RunRow } from './tables/index.js';

export interface PlanFilter extends PageQuery {
  status?: PlanStatus;
  capsule?: string;
  requester?: string;
  q?: string;
}

/** Plans as the API shows them. */
export class PlanReader {
  constructor(
    private readonly plans: Plans,
    private readonly config: Config,
    private readonly temporal: Settings['temporal'],
    private readonly publicUrl: string,
  ) {}

  view(actor: Principal, id: string): Promise<PlanView> {
    return this.plans.read(actor, id, (plan, sql) => this.assemble(actor, plan, sql));
  }

  step(actor: Principal, id: string, stepId: string): Promise<StepDetail> {
    return this.plans.read(actor, id, async (plan, sql) => {
      const [step] = await readStepViews(sql, plan, stepId);
      if (!step) throw new Refusal('not_found', 'The plan has no such step, or has not been approved yet.');
      return { ...step, call: await readCall(sql, plan.id, stepId) };
    });
  }

  async list(
    actor: Principal,
    { status, capsule, requester, q, limit, cursor }: PlanFilter,
  ): Promise<Page<PlanSummary>> {
    const { manager: sql } = this.plans.database;
    const { condition, parameters } = readableBy(actor);
    const [before, beforeId] = positionIn(cursor, z.tuple([z.iso.datetime(), z.guid()])) ?? [];
    // LIKE, because the index of trigrams serves no other way to look for a part of a text.
    const pattern = q ? `%${q.replace(/[\\%_]/g, '\\$&')}%` : undefined;
    const rows = await sql.query<PlanRow[]>(
      `SELECT ${usualColumns(sql, PlanRow)}, prompt FROM project_plans plan
       WHERE ${condition} AND ($5::text IS NULL OR status = $5) AND ($6::text IS NULL OR capsule = $6)
         AND ($7::text IS NULL OR requester = $7)
         AND ($8::text IS NULL OR lower(objective || ' ' || prompt) LIKE lower($8))
         AND ($9::timestamptz IS NULL OR (created_at, id) < ($9, $10::uuid))
       ORDER BY created_at DESC, id DESC LIMIT $11`,
      [...parameters, status, capsule, requester, pattern, before, beforeId, limit + 1],
    );
    return pageOf(rows.map(summaryOf), limit, (last) => [last.created_at, last.plan_id]);
  }

  revisions(actor: Principal, id: string, { limit, cursor }: PageQuery): Promise<Page<RevisionSummary>> {
    return this.plans.read(actor, id, async (plan, sql) => {
      const rows = await sql.query<RevisionRow[]>(
        'SELECT plan_id, number, author, created_at, digest FROM project_plan_revisions WHERE plan_id = $1 AND number > $2 ORDER BY number LIMIT $3',
        [plan.id, positionIn(cursor, z.int32()) ?? 0, limit + 1],
      );
      return pageOf(rows.map(revisionSummaryOf), limit, ({ revision }) => revision);
    });
  }

  revision(actor: Principal, id: string, number: number): Promise<RevisionView> {
    return this.plans.read(actor, id, async (plan, sql) => {
      const exists = Number.isInteger(number) && number >= 1 && number <= plan.last_revision;
      const row = exists ? await sql.findOneBy(RevisionRow, { plan_id: plan.id, number }) : null;
      if (!row) throw new Refusal('not_found', `The plan has the revisions 1 to ${plan.last_revision}.`);
      const { decisions, review, answered_questions, ...drafted } = row.outline;
      const { action, capsule, capsule_text, lookups = {} } = row.basis;
      return {
        ...revisionSummaryOf(row),
        action,
        capsule: capsule?.id ?? null,
        capsule_text,
        lookups: mapValues(lookups, ({ fail_when, ...found }) => found),
        ...drafted,
        manifest: row.manifest,
      };
    });
  }

  private async assemble(actor: Principal, plan: PlanRow, sql: EntityManager): Promise<PlanView> {
    const plan_id = plan.id;
    const rowsOf = <Row extends object>(entity: new () => Row, rest = '', ...more: number[]): Promise<Row[]> =>
      selectRows(sql, entity, `plan_id = $1 ${rest}`, [plan_id, ...more]);
    const [[large], { outline }, run, stepsOfRun, modules, answers, bindings] = await Promise.all([
      sql.query<PlanRow[]>('SELECT prompt, metadata, outputs FROM project_plans WHERE id = $1', [plan_id]),
      readRevision(sql, plan_id, plan.revision, 'outline'),
      plan.run > 0 ? readRun(sql, plan_id, plan.run) : undefined,
      plan.run > 0 ? readStepViews(sql, plan) : undefined,
      rowsOf(ModuleRow, 'AND run >= $2', plan.run),
      rowsOf(AnswerRow, 'ORDER BY position'),
      rowsOf(ToolBindingRow, 'ORDER BY type'),
    ]);

    const shownRun = run?.revision === plan.revision ? plan.run : plan.run + 1;
    const statuses = new Map(modules.filter((row) => row.run === shownRun).map(({ id, status }) => [id, status]));
    const tenant = this.config.tenant(plan.tenant);
    const { outcome, ...needed } = outline.review?.verdict ?? {
      required: tenant.policy.approvals,
      groups: [],
      reasons: [],
    };
    const questions = plan.status === 'intake' ? outline.questions : [];
    const steps = stepsOfRun ?? plannedStepViews(outline, plan.completed_at !== null);
    return {
      ...summaryOf({ ...plan, ...large }),
      modules: outline.modules.map((module) => ({ ...module, status: statuses.get(module.id) ?? module.status })),
      answers: Object.fromEntries(answers.map(({ question_id, value, source }) => [question_id, { value, source }])),
      questions,
      answered_questions: outline.answered_questions ?? [],
      next_question: questions[0] ?? null,
      tool_suggestions: bindings.map(({ plan_id, tenant, ...suggestion }) => suggestion),
      origin: outline.origin,
      risks: outline.risks,
      problems: outline.problems,
      warnings: outline.warnings,
      approval: {
        ...needed,
        denied: outcome === 'deny',
        given: plan.approvals.map(({ subject, at, comment }) => ({ subject, at, comment })),
      },
      steps,
      outputs: large?.outputs ?? {},
      budget: { limit: budgetOf(plan, tenant), spent: plan.spent },
      run: run ? this.runViewOf(run, steps) : null,
      allowed: allowedTo(actor, {
        plan,
        run,
        steps,
        action: run && plan.status === 'review' ? await readAction(sql, plan) : undefined,
        review: plan.status === 'review' ? reviewOf(plan, outline, tenant) : undefined,
        banned: tenant.policy.self_approval ? [] : plan.editors,
      }),
      event_seq: plan.event_seq,
      url: pageOfPlan(this.publicUrl, plan_id),
      metadata: large?.metadata ?? {},
    };
  }

  private runViewOf(
    { number, action, state, workflow_id, attention_since }: RunRow,
    steps: readonly StepView[],
  ): PlanView['run'] {
    const { uiUrl, namespace } = this.temporal;
    const waitsSince = state === 'live' ? attention_since?.getTime() : undefined;
    return {
      number,
      action,
      state,
      workflow_id,
      temporal_url: uiUrl ? `${uiUrl}/namespaces/${encodeURIComponent(namespace)}/workflows/${workflow_id}` : null,
      waits_until:
        steps.flatMap(({ waits_for, next_try_at }) => (waits_for === 'time' && next_try_at) || []).sort()[0] ?? null,
      fails_at: waitsSince
        ? new Date(waitsSince + durationMs(this.config.file.runs.attention_within)).toISOString()
        : null,
    };
  }
}

async function readAction(sql: EntityManager, { id, revision }: PlanRow): Promise<Action> {
  return (await readRevision(sql, id, revision, 'basis')).basis.action;
}

export function summaryOf(plan: PlanRow): PlanSummary {
  const {
    id,
    tenant,
    session_id,
    trace_id,
    requester,
    persona,
    prompt = '',
    objective,
    capsule,
    status,
    revision,
    digest,
  } = plan;
  const time = (at: Date | null): string | null => at?.toISOString() ?? null;
  return {
    plan_id: id,
    tenant,
    session_id,
    trace_id,
    requester,
    persona,
    prompt,
    objective,
    capsule,
    status,
    revision,
    digest,
    created_at: plan.created_at.toISOString(),
    updated_at: plan.updated_at.toISOString(),
    routed_at: time(plan.routed_at),
    approved_at: time(plan.approved_at),
    started_at: time(plan.started_at),
    completed_at: time(plan.completed_at),
    expires_at: time(plan.expires_at),
    hold: plan.hold ? holdViewOf(plan.hold) : null,
  };
}

function revisionSummaryOf({ plan_id, number, author, created_at, digest }: RevisionRow): RevisionSummary {
  return { plan_id, revision: number, author, created_at: created_at.toISOString(), digest };
}
