import { setTimeout as sleep } from 'node:timers/promises';
import { requestFor } from './workload.js';

const LEFT_UNAPPROVED_ONE_IN = 11;

/** Drafts and approves plans as a program would: it sends a request again until it has an answer. */
export class Requester {
  /** By plan id: its steps, and when its approval was first sent and then acknowledged. */
  plans = new Map();
  #drafts = 0;

  constructor(client, options, signal) {
    Object.assign(this, { client, options, signal });
  }

  /** Resolves once one more plan's approval is acknowledged. On the way it leaves some plans unapproved. */
  async launch() {
    for (; !this.signal.aborted; await sleep(250)) {
      const index = ++this.#drafts;
      const request = requestFor(this.options.seed, index, this.options);
      const draft = await this.#insist('/v1/projects/analyze', request, { 'idempotency-key': `chaos-${index}` });
      if (!draft) return;
      if (draft.status >= 400) throw new Error(`a draft was refused: ${JSON.stringify(draft.body)}`);
      const { plan_id, digest, problems } = draft.body;
      const plan = { plan_id, steps: request.definition.steps };
      this.plans.set(plan_id, plan);
      // One that was drafted while the tool server was down has problems.
      if (problems.length === 0 && index % LEFT_UNAPPROVED_ONE_IN !== 0) return this.#approve(plan, digest);
    }
  }

  async #approve(plan, digest) {
    plan.approvalSentAt = Date.now();
    for (; !this.signal.aborted; await sleep(500)) {
      const reply = await this.#insist(`/v1/projects/${plan.plan_id}/approve`, { digest });
      if (reply?.status === 200) return void (plan.acknowledgedAt = Date.now());
      if (reply && reply.body.code !== 'not_ready')
        throw new Error(`an approval was refused: ${JSON.stringify(reply.body)}`);
    }
  }

  async #insist(path, body, headers) {
    for (; !this.signal.aborted; await sleep(500)) {
      const reply = await this.client.send('POST', path, body, headers);
      if (reply.status > 0 && reply.status < 500) return reply;
    }
  }
}
