import { until } from './until.js';

const AT_REST = ['completed', 'failed', 'cancelled', 'undone', 'needs_attention'];

/** The HTTP API as one key sees it. `send` and `act` return any reply; the rest throw on a refusal. */
export class Api {
  constructor(
    readonly url: string,
    readonly key?: string,
  ) {}

  async send(method, path, body?, headers = {}) {
    const response = await fetch(this.url + path, {
      method,
      headers: {
        ...(this.key && { authorization: `Bearer ${this.key}` }),
        'content-type': 'application/json',
        ...headers,
      },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  async ok(method, path, body?, headers?) {
    const reply = await this.send(method, path, body, headers);
    if (reply.status >= 300)
      throw new Error(`${method} ${path} answered ${reply.status}: ${reply.text.slice(0, 1000)}`);
    return reply.body;
  }

  get = (path) => this.ok('GET', path);
  read = (plan, part = '') => this.get(`/v1/projects/${plan.plan_id}${part}`);
  preview = (plan) => this.read(plan, '/preview');
  events = (plan) => this.all(`/v1/projects/${plan.plan_id}/events?limit=1000`);
  analyze = (body) => this.ok('POST', '/v1/projects/analyze', { prompt: 'a test', ...body });
  act = (plan, verb, body = {}, headers?) => this.send('POST', `/v1/projects/${plan.plan_id}/${verb}`, body, headers);
  do = (plan, verb, body = {}) => this.ok('POST', `/v1/projects/${plan.plan_id}/${verb}`, body);
  approve = (plan) => this.do(plan, 'approve', { digest: plan.digest });
  resolve = (plan, step, body) => this.do(plan, `steps/${step}/resolve`, body);

  /** Another key: `as('ana', ['requester'], { tenant: 'acme' })`. */
  async as(subject, roles, more = {}) {
    return new Api(this.url, (await this.ok('POST', '/v1/keys', { subject, roles, ...more })).key);
  }

  async all(path) {
    const items = [];
    let page;
    do {
      page = await this.get(page ? `${path}${path.includes('?') ? '&' : '?'}cursor=${page.next_cursor}` : path);
      items.push(...page.items);
    } while (page.next_cursor);
    return items;
  }

  /** The plan once `holds` is true of it. */
  when(plan, holds, seconds?) {
    let last;
    const unfinished = () => last.steps.filter(({ status }) => !['completed', 'skipped', 'pending'].includes(status));
    const what = () => `${holds} of a plan that is ${last.status}: ${JSON.stringify(unfinished()).slice(0, 4000)}`;
    return until(what, async () => holds((last = await this.read(plan))) && last, seconds);
  }

  /** The plan once it has one of these statuses; with none, once it has ended or needs a person. */
  reach(plan, ...statuses) {
    return this.when(plan, ({ status }) => (statuses.length > 0 ? statuses : AT_REST).includes(status));
  }

  /** Approves a plan that is in review, and waits until it has ended or needs a person. */
  async run(plan) {
    return this.reach(await this.approve(plan));
  }

  async launch(body) {
    return this.run(await this.analyze(body));
  }
}
