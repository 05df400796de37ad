import { randomBytes, randomUUID } from 'node:crypto';
import type { CatalogEntry } from '../catalog/catalog.js';
import { allQuestions } from '../domain/capsule/structure.js';
import type { Basis } from '../domain/draft.js';
import { NOTHING_SPENT } from '../domain/gate/budget.js';
import { NO_INPUTS } from '../domain/intake/answers.js';
import { own, type JsonObject } from '../domain/json.js';
import { NO_HISTORY } from '../domain/manifest/amend.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { Mask } from '../domain/run/mask.js';
import type { CapsuleChooser, Choice } from '../planner/choose-capsule.js';
import type { Planner, Progress } from '../planner/planner.js';
import type { Drafting } from '../plans/drafting.js';
import { NewPlan } from '../plans/new-plan.js';
import type { PlanChange } from '../plans/plan-change.js';
import type { Plans } from '../plans/plans.js';
import { PlanRow } from '../plans/tables/index.js';
import type { AnalyzeRequest } from './requests.js';

export interface RequestHeaders {
  idempotencyKey?: string;
  traceparent?: string;
}

export interface SessionOwners {
  /** False for an id that names no session. Refuses someone else's session. */
  isOwn(actor: Principal, id: string): Promise<boolean>;
}

interface Caller {
  /** In the change that stores the plan. If it throws, there is no plan. */
  alongside?: (change: PlanChange) => Promise<void>;
}

export function assertKeyFits({ idempotencyKey = '' }: RequestHeaders): void {
  if (idempotencyKey.length > 255)
    throw new Refusal('invalid_request', 'Idempotency-Key may have at most 255 characters.');
}

/** Makes a plan of a request. */
export class Analyzer {
  constructor(
    private readonly plans: Plans,
    private readonly chooser: CapsuleChooser,
    private readonly planner: Planner,
    private readonly sessions: SessionOwners,
  ) {}

  /** Returns the plan's id. */
  async analyze(
    actor: Principal,
    request: AnalyzeRequest,
    { alongside, ...headers }: RequestHeaders & Caller,
    report: (progress: Progress) => void = () => undefined,
  ): Promise<string> {
    assertKeyFits(headers);
    const plan = this.newPlan(actor, request, headers);
    plan.in_session = plan.session_id !== null && (await this.sessions.isOwn(actor, plan.session_id));
    const earlier = await this.madeBefore(plan, request);
    if (earlier) return earlier;

    const { constraints: { tools, max_steps, notes } = {}, answers, accept_defaults } = request;
    const tool_limits = [tools, actor.tools].flatMap((globs) => (globs ? [[...globs]] : []));
    const basis: Basis = {
      action: 'launch',
      capsule: null,
      capsule_text: null,
      inputs: NO_INPUTS,
      tool_limits,
      max_steps,
      notes,
    };
    const choice = this.chosenBy(actor, request);
    const mask = maskOf(answers ?? {}, choice?.entry ? [choice.entry] : this.chooser.offeredTo(actor));
    plan.prompt = mask.text(plan.prompt);
    plan.metadata = mask.value(plan.metadata ?? {}) as JsonObject;
    basis.notes &&= mask.text(basis.notes);
    const secrets = await this.plans.vault.secretsOf(this.plans.database.manager, plan);
    const fresh = new NewPlan(this.plans, actor, plan, basis);
    const drafting: Drafting = {
      plan,
      basis,
      secrets,
      serversUsed: {},
      doubtful: [],
      readHistory: () => Promise.resolve(NO_HISTORY),
      aside: fresh.aside,
    };
    const edit = { choice, answers, accept_defaults };
    const draft = edit.choice ? this.planner.draft(drafting, edit) : this.planner.plan(actor, drafting, edit, report);
    try {
      await fresh.store(draft, secrets, alongside);
      return plan.id;
    } catch (error) {
      const isTwin = (error as { constraint?: string }).constraint === 'project_plans_idempotency';
      const twin = isTwin ? await this.madeBefore(plan, request) : undefined;
      if (twin) return twin;
      throw error;
    }
  }

  private chosenBy(actor: Principal, { definition, capsule }: AnalyzeRequest): Choice | undefined {
    if (definition) return this.chooser.inline(definition);
    return capsule ? this.chooser.named(actor, capsule, 'unknown_capsule') : undefined;
  }

  private async madeBefore(
    { tenant, requester, idempotency_key }: PlanRow,
    request: AnalyzeRequest,
  ): Promise<string | undefined> {
    if (idempotency_key === null) return undefined;
    const earlier = await this.plans.database.manager.findOneBy(PlanRow, { tenant, requester, idempotency_key });
    if (!earlier || this.plans.vault.hasFingerprint(request, earlier.request_fingerprint)) return earlier?.id;
    throw new Refusal(
      'idempotency_conflict',
      'This Idempotency-Key was used with another body. Use a new key for a new request.',
    );
  }

  private newPlan(
    actor: Principal,
    request: AnalyzeRequest,
    { idempotencyKey, traceparent }: RequestHeaders,
  ): Drafting['plan'] {
    const now = new Date();
    return {
      id: randomUUID(),
      tenant: actor.tenant,
      requester: actor.subject,
      ...traceOf(traceparent),
      prompt: request.prompt,
      session_id: request.session_id ?? null,
      in_session: false,
      persona: request.persona ?? null,
      metadata: request.metadata ?? {},
      idempotency_key: idempotencyKey || null,
      request_fingerprint: idempotencyKey ? this.plans.vault.fingerprint(request) : null,
      status: 'intake',
      objective: '',
      capsule: null,
      readers: null,
      editors: [],
      revision: 0,
      last_revision: 0,
      digest: null,
      approvals: [],
      run: 0,
      outputs: {},
      budget: request.budget ?? {},
      spent: NOTHING_SPENT,
      secrets_version: 0,
      event_seq: 0,
      event_hash: null,
      created_at: now,
      updated_at: now,
      routed_at: null,
      revised_at: null,
      approved_at: null,
      started_at: null,
      completed_at: null,
      expires_at: null,
    };
  }
}

/** For a secret answer that the request repeats elsewhere. It must be known before a model sees the prompt. */
function maskOf(answers: JsonObject, capsules: readonly CatalogEntry[]): Mask {
  const questions = Object.keys(answers).length > 0 ? capsules.flatMap(({ capsule }) => allQuestions(capsule)) : [];
  const given = questions.flatMap(({ id, type }) => (type === 'secret' ? [own(answers, id) ?? null] : []));
  return new Mask(new Set(given.flatMap((value) => (typeof value === 'object' ? [] : [String(value).trim()]))));
}

/** W3C Trace Context says to ignore a header that is not valid. */
function traceOf(header = ''): Pick<Drafting['plan'], 'trace_id' | 'traceparent'> {
  const valid = /^(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}/.exec(header.trim());
  return { trace_id: valid?.[1] ?? randomBytes(16).toString('hex'), traceparent: valid?.[0] ?? null };
}
