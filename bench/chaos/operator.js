import { setTimeout as sleep } from 'node:timers/promises';

/** How long a call may take from a worker that is awake to the log of a tool server that is awake. */
const ON_ITS_WAY_MS = 4000;

/** Does what a careful person does with an `unknown` step: waits until its call is over, looks, and says what is so. */
export class Operator {
  /** The plans that were approved and had not ended at the last look. */
  unfinished = 0;
  #firstSeen = new Map();

  constructor({ client, ledger }, plans, faults) {
    Object.assign(this, { client, ledger, plans, faults });
  }

  async run(isOver) {
    for (; !isOver(); await sleep(1000)) {
      const lookedAt = Date.now();
      const plans = await this.client.all('/v1/projects').catch(() => undefined);
      if (!plans) continue;
      const open = plans.filter((plan) => ['approved', 'executing', 'needs_attention'].includes(plan.status));
      Object.assign(this, { unfinished: open.length, lookedAt });
      await Promise.all(open.filter((plan) => plan.status === 'needs_attention').map((plan) => this.#attend(plan)));
    }
  }

  async #attend({ plan_id }) {
    const { status, body } = await this.client.send('GET', `/v1/projects/${plan_id}`);
    if (status !== 200) return;
    for (const step of body.steps.filter(({ needs_person }) => needs_person)) {
      const { entry } = this.plans.get(plan_id).steps.find(({ id }) => `main.${id}` === step.id).with;
      const decision = this.#decide(entry, step);
      // Never sent twice: by then the step may be `unknown` for another call. The next look will tell.
      if (decision) await this.client.send('POST', `/v1/projects/${plan_id}/steps/${step.id}/resolve`, decision);
    }
  }

  #decide(entry, { status, result }) {
    // Outages in a row can outlast `runs.connect_within`. Any other failure is left for the judge to find.
    if (status === 'failed')
      return result.error.code === 'server_unavailable' ? { action: 'retry', reason: 'the server is back' } : undefined;

    const calls = this.ledger.callsFor(entry);
    const done = calls.find(({ effectAt }) => effectAt);
    if (done) return { action: 'mark_done', output: { receipt: done.call }, reason: 'the ledger has the entry' };

    if (!this.#firstSeen.has(result.audit_id)) this.#firstSeen.set(result.audit_id, this.faults.awakeMs());
    const mayBeOnItsWay = this.faults.awakeMs() - this.#firstSeen.get(result.audit_id) < ON_ITS_WAY_MS;
    if (mayBeOnItsWay || calls.some(({ endedAt }) => !endedAt)) return undefined;
    return { action: 'retry', reason: 'the ledger lacks the entry, and the call is over' };
  }
}
