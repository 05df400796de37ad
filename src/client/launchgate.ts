import createClient, { type Client } from 'openapi-fetch';
import { followStream, type Following } from './follow.js';
import { send } from './send.js';
import type { BodyOf, Page, paths, Plan, PlanEvent, PlanSummary, Preview, QueryOf, Schemas, Step } from './types.js';

export interface LaunchgateOptions {
  /** Where the API is served, such as `http://127.0.0.1:3000`. */
  url: string;
  /** A key or an OIDC token. */
  key: string;
  /** Gives up every other role of the key, for all requests of this client. */
  role?: Schemas['Me']['roles'][number];
}

/** The answer of a request made through `Launchgate.http`, which throws on anything but a success. */
export async function answerOf<Data>(request: Promise<{ data?: Data }>): Promise<Data> {
  return (await request).data as Data;
}

/** Every item of a list, read a page at a time. */
export async function* itemsOf<Item>(read: (cursor?: string) => Promise<{ data?: Page<Item> }>): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await answerOf(read(cursor));
    yield* page.items;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}

const ofPlan = (plan_id: string): { params: { path: { plan_id: string } } } => ({ params: { path: { plan_id } } });

/** The HTTP API, typed, for Node and browsers. A refusal throws `Refused`, and no answer `Unreachable`. */
export class Launchgate {
  /** Every route, by method and path: `answerOf(launchgate.http.GET('/v1/tools'))`. */
  readonly http: Client<paths>;

  constructor({ url, key, role }: LaunchgateOptions) {
    const headers = { authorization: `Bearer ${key.trim()}`, 'launchgate-role': role };
    this.http = createClient<paths>({ baseUrl: url.replace(/\/+$/, ''), headers, fetch: send });
  }

  /** With an `idempotencyKey`, a request whose answer is lost is sent again. */
  analyze(body: BodyOf<'/v1/projects/analyze'>, { idempotencyKey }: { idempotencyKey?: string } = {}): Promise<Plan> {
    return answerOf(this.http.POST('/v1/projects/analyze', { body, headers: { 'idempotency-key': idempotencyKey } }));
  }

  answer(planId: string, body: BodyOf<'/v1/projects/{plan_id}/intake'>): Promise<Plan> {
    return answerOf(this.http.POST('/v1/projects/{plan_id}/intake', { ...ofPlan(planId), body }));
  }

  plan(planId: string): Promise<Plan> {
    return answerOf(this.http.GET('/v1/projects/{plan_id}', ofPlan(planId)));
  }

  plans(query: QueryOf<'/v1/projects'> = {}): Promise<Page<PlanSummary>> {
    return answerOf(this.http.GET('/v1/projects', { params: { query } }));
  }

  step(planId: string, stepId: string): Promise<Step> {
    const params = { path: { plan_id: planId, step_id: stepId } };
    return answerOf(this.http.GET('/v1/projects/{plan_id}/steps/{step_id}', { params }));
  }

  /** Ask for it `whole` where a person approves on the strength of its `summary`. */
  preview(plan_id: string, { whole = false } = {}): Promise<Preview> {
    const params = { path: { plan_id }, query: { ...(whole && { whole: 'true' }) } };
    return answerOf(this.http.GET('/v1/projects/{plan_id}/preview', { params }));
  }

  /** `digest` is that of the preview which the approver has seen. */
  approve(planId: string, body: BodyOf<'/v1/projects/{plan_id}/approve'>): Promise<Plan> {
    return answerOf(this.http.POST('/v1/projects/{plan_id}/approve', { ...ofPlan(planId), body }));
  }

  reject(planId: string, reason?: string): Promise<Plan> {
    return answerOf(this.http.POST('/v1/projects/{plan_id}/reject', { ...ofPlan(planId), body: { reason } }));
  }

  cancel(planId: string, reason?: string): Promise<Plan> {
    return answerOf(this.http.POST('/v1/projects/{plan_id}/cancel', { ...ofPlan(planId), body: { reason } }));
  }

  /** `findings` are for a plan that is held after a restore. */
  resume(
    planId: string,
    reason?: string,
    findings?: Omit<BodyOf<'/v1/projects/{plan_id}/resume'>, 'reason'>,
  ): Promise<Plan> {
    const body = { reason, ...findings };
    return answerOf(this.http.POST('/v1/projects/{plan_id}/resume', { ...ofPlan(planId), body }));
  }

  undo(planId: string, reason?: string): Promise<Plan> {
    return answerOf(this.http.POST('/v1/projects/{plan_id}/undo', { ...ofPlan(planId), body: { reason } }));
  }

  amend(planId: string, body: BodyOf<'/v1/projects/{plan_id}/amend'>): Promise<Plan> {
    return answerOf(this.http.POST('/v1/projects/{plan_id}/amend', { ...ofPlan(planId), body }));
  }

  resolve(
    planId: string,
    stepId: string,
    body: BodyOf<'/v1/projects/{plan_id}/steps/{step_id}/resolve'>,
  ): Promise<Plan> {
    const params = { path: { plan_id: planId, step_id: stepId } };
    return answerOf(this.http.POST('/v1/projects/{plan_id}/steps/{step_id}/resolve', { params, body }));
  }

  /** The plan's events after the seq `after`, in order and with no gap, until the signal aborts or the loop is left. */
  async *events(
    planId: string,
    { after = 0, ...following }: Following & { after?: number } = {},
  ): AsyncGenerator<PlanEvent> {
    for await (const batch of this.follow(planId, after, following)) {
      // Progress notices are no events, and have no id.
      for (const { id, data } of batch) if (id) yield JSON.parse(data) as PlanEvent;
    }
  }

  /**
   * The plan now, and again whenever it has changed; with `progress`, also when a running step reports some.
   * A slow reader gets the latest, not each in between.
   */
  async *watch(
    planId: string,
    { progress, ...following }: Following & { progress?: boolean } = {},
  ): AsyncGenerator<Plan> {
    const first = await this.plan(planId);
    yield first;
    // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a message says only that the plan has changed
    for await (const _ of this.follow(planId, first.event_seq, following, progress)) yield await this.plan(planId);
  }

  private follow(
    plan_id: string,
    after: number,
    following: Following,
    progress = false,
  ): ReturnType<typeof followStream> {
    return followStream(async (lastId, ended) => {
      const params = {
        path: { plan_id },
        query: { after: Number(lastId ?? after), ...(progress && { progress: 'true' }) },
      };
      const options = { params, headers: { accept: 'text/event-stream' }, parseAs: 'stream', signal: ended } as const;
      return (await answerOf(this.http.GET('/v1/projects/{plan_id}/events', options))) as ReadableStream<Uint8Array>;
    }, following);
  }
}
