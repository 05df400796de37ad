import { setTimeout as sleep } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import { request } from 'undici';

const ANSWER_WITHIN_MS = 120_000;

/** The HTTP API, with the admin key. It does without `fetch`, whose web streams would take the cores from what is measured. */
export class Client {
  /** Replies of HTTP 500. An outage is a 503; this is a fault of the product. */
  internalErrors = [];

  constructor(url, key) {
    Object.assign(this, { url, key });
  }

  /** The status is 0 if no answer came. */
  async send(method, path, body, headers = {}) {
    try {
      const response = await request(this.url + path, {
        method,
        headers: { authorization: `Bearer ${this.key}`, 'content-type': 'application/json', ...headers },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
      });
      if (response.statusCode === 500) this.internalErrors.push(`${method} ${path}`);
      return { status: response.statusCode, body: await response.body.json() };
    } catch (error) {
      return { status: 0, body: { detail: error.message } };
    }
  }

  async ok(method, path, body) {
    const reply = await this.send(method, path, body);
    if (reply.status === 0 || reply.status >= 300)
      throw new Error(`${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.body).slice(0, 1000)}`);
    return reply.body;
  }

  async all(path) {
    const items = [];
    let page;
    do {
      page = await this.ok('GET', `${path}?limit=1000${page ? `&cursor=${page.next_cursor}` : ''}`);
      items.push(...page.items);
    } while (page.next_cursor);
    return items;
  }

  analyze = (body) => this.ok('POST', '/v1/projects/analyze', body);
  approve = ({ plan_id, digest }) => this.ok('POST', `/v1/projects/${plan_id}/approve`, { digest });
  read = ({ plan_id }) => this.ok('GET', `/v1/projects/${plan_id}`);
  events = ({ plan_id }) => this.all(`/v1/projects/${plan_id}/events`);

  /**
   * Opens the plan's event stream. `rest` then gives the plan's status when its run has ended or needs a person, with
   * no polling interval in between.
   */
  async follow({ plan_id }, withinMs = ANSWER_WITHIN_MS) {
    const response = await request(`${this.url}/v1/projects/${plan_id}/events`, {
      headers: { authorization: `Bearer ${this.key}`, accept: 'text/event-stream' },
      signal: AbortSignal.timeout(withinMs),
    });
    if (response.statusCode !== 200) throw new Error(`the events of plan ${plan_id} answered ${response.statusCode}`);
    const read = async () => {
      let status;
      const onEvent = ({ event, data }) => {
        if (event === 'run.finished') status ??= JSON.parse(data).data.status;
        if (event === 'run.paused') status ??= 'needs_attention';
      };
      const parser = createParser({ onEvent });
      const decoder = new TextDecoder();
      for await (const bytes of response.body) {
        parser.feed(decoder.decode(bytes, { stream: true }));
        if (status) return status;
      }
      throw new Error(`the events of plan ${plan_id} broke off`);
    };
    return { rest: read() };
  }

  /** The plan once it has ended or needs a person. It asks the list, which does not grow with the plan. */
  async atRest(plan, withinMs = 120_000) {
    for (const deadline = Date.now() + withinMs; Date.now() < deadline; await sleep(200)) {
      const { status } = (await this.all('/v1/projects')).find(({ plan_id }) => plan_id === plan.plan_id);
      if (status !== 'approved' && status !== 'executing') return this.read(plan);
    }
    throw new Error(`plan ${plan.plan_id} is still running after ${withinMs / 1000} s`);
  }
}
