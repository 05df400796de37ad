import type { DataSource } from 'typeorm';
import { splitTool } from '../domain/capsule/structure.js';
import type { Call } from '../domain/manifest/manifest.js';
import { messageOf } from '../domain/refusal.js';
import type { Outcome } from '../domain/run/one-step.js';
import { Secrets } from '../plans/vault.js';
import type { Cipher } from '../platform/cipher.js';
import type { Temporal } from '../platform/temporal.js';
import { within } from '../platform/timers.js';
import type { Registry } from '../registry/registry.js';
import type { RelayedLookupRow } from './relayed-lookup.row.js';
import type { CallRequest, ReadyCall, Sending, ToolCaller } from './tool-caller.js';

const WORKFLOW = 'plan_lookup';

/** A draft's secrets are not stored yet, so they travel with it. */
interface Errand extends Pick<CallRequest, 'step' | 'call' | 'args'> {
  secrets: ReturnType<Secrets['entries']>;
}

/**
 * Has a lookup made by a worker of its server's task queue. The call and its outcome go through Postgres, and Temporal
 * carries only the row's id.
 */
export class LookupRelay {
  constructor(
    private readonly database: DataSource,
    private readonly cipher: Cipher,
    private readonly temporal: Temporal,
    private readonly registry: Registry,
  ) {}

  /** Undefined for a server that this process reaches itself. */
  prepare(request: CallRequest): ReadyCall | undefined {
    const { step, call } = request;
    const { task_queue: queue } = call;
    const [server] = splitTool(call.tool);
    const isOwnFolder = (name: string): boolean =>
      name === this.registry.taskQueueOf(server) && !this.registry.taskQueues().includes(name);
    if (queue === undefined || isOwnFolder(queue)) return undefined;
    return {
      kind: 'ready',
      takeSlot: () => this.registry.takeSlot(step.tenant, server),
      send: (sending) => this.send(request, sending),
    };
  }

  /** The worker's half. An errand is taken once, and not after the API has given up on it. */
  async carryOut(id: string, openMs: number, caller: ToolCaller): Promise<void> {
    const [[row]] = await this.database.query<[{ errand: string }[], number]>(
      `UPDATE relayed_lookups taken SET errand = NULL FROM relayed_lookups sent
       WHERE taken.id = $1 AND sent.id = $1 AND taken.errand IS NOT NULL RETURNING sent.errand`,
      [id],
    );
    if (!row) return;
    const { secrets: held, ...request } = JSON.parse(this.cipher.decrypt(row.errand, id)) as Errand;
    const { plan_id, tenant } = request.step;
    const secrets = new Secrets({ id: plan_id, tenant, secrets_version: 0 }, this.cipher, new Map(held));
    const ready = await caller.prepare({ ...request, secrets });
    const outcome = ready.kind === 'ready' ? await ready.send({ idempotencyKey: id, auditId: id, openMs }) : ready;
    const sealed = this.cipher.encrypt(JSON.stringify({ ...outcome, files: undefined }), id);
    await this.database.query('UPDATE relayed_lookups SET outcome = $2 WHERE id = $1', [id, sealed]);
  }

  private async send({ step, call, args, secrets }: CallRequest, { auditId: id, openMs }: Sending): Promise<Outcome> {
    const errand: Errand = { step, call, args, secrets: secrets.entries() };
    // The first part clears what a process that died has left.
    await this.database.query(
      `WITH cleared AS (DELETE FROM relayed_lookups WHERE created_at < now() - interval '1 hour')
       INSERT INTO relayed_lookups VALUES ($1, $2, $3, NULL, now())`,
      [id, step.tenant, this.cipher.encrypt(JSON.stringify(errand), id)],
    );
    const obstacle = await within(openMs, this.dispatch(id, call, openMs));
    const [[row]] = await this.database.query<[RelayedLookupRow[], number]>(
      'DELETE FROM relayed_lookups WHERE id = $1 RETURNING *',
      [id],
    );
    if (row?.outcome) return JSON.parse(this.cipher.decrypt(row.outcome, id)) as Outcome;
    if (!row?.errand) return { kind: 'lost', why: `the worker of "${call.task_queue}" that took it gave no answer` };
    return { kind: 'unsent', why: obstacle ?? `no worker of the task queue "${call.task_queue}" took it in time` };
  }

  /** Resolves when the workflow has ended, however it did: the row says what happened. Or with why it could not start. */
  private async dispatch(id: string, { task_queue }: Call, openMs: number): Promise<string | undefined> {
    const options = {
      workflowId: `lookup-${id}`,
      taskQueue: this.temporal.settings.taskQueue,
      workflowExecutionTimeout: openMs,
      args: [id, task_queue, openMs],
    };
    try {
      const { workflowId } = await this.temporal.briefly((client) => client.workflow.start(WORKFLOW, options));
      await this.temporal.client.workflow.result(workflowId).catch(() => undefined);
      return undefined;
    } catch (error) {
      return `Temporal cannot hand it to a worker: ${messageOf(error)}`;
    }
  }
}
