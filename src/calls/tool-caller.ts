import { splitTool } from '../domain/capsule/structure.js';
import { reveal } from '../domain/expressions/late-values.js';
import { escapeMarkers } from '../domain/expressions/markers.js';
import type { JsonObject } from '../domain/json.js';
import type { Call } from '../domain/manifest/manifest.js';
import { RecentMap } from '../domain/recent-map.js';
import { sealFields } from '../domain/run/mask.js';
import type { Outcome } from '../domain/run/one-step.js';
import type { ProgressNotice } from '../domain/run/progress.js';
import { maskFile, type ToolFile } from '../domain/run/tool-file.js';
import { schemaFaults } from '../domain/tool-schema.js';
import { clipped } from '../domain/wording.js';
import type { StepKey } from '../plans/results.js';
import type { Secrets } from '../plans/vault.js';
import type { OnInput } from '../registry/input-requests.js';
import { LIST_LIFE_MS, type Registry } from '../registry/registry.js';
import { observeCall } from './observe-call.js';

const LONGEST_MESSAGE = 2000;
const LONGEST_PROMPT = 20_000;

export interface CallRequest {
  step: StepKey & { tenant: string };
  call: Call;
  /** Settled: only secrets are still to be put in. */
  args: JsonObject;
  secrets: Secrets;
  sensitive?: readonly string[];
}

export interface Sending {
  idempotencyKey: string;
  /** The event that records the call's start. */
  auditId: string;
  /** The request stays open for this long, or until `signal`. */
  openMs: number;
  signal?: AbortSignal;
  onProgress?: (notice: ProgressNotice) => void;
  /** Without it, a request for input is declined. */
  onInput?: OnInput;
}

/** A call that has passed every check. Nothing has been sent yet. */
export interface ReadyCall {
  kind: 'ready';
  /** Takes a place within the server's rate limit, and gives 0; or gives the milliseconds until one is free. */
  takeSlot: () => Promise<number>;
  /** Never rejects. Neither its outcome nor what its callbacks get holds a secret. */
  send: (sending: Sending) => Promise<Outcome>;
}

/** The one piece of code that calls tools. It takes a call of a plan's approved manifest. */
export class ToolCaller {
  /** When this process first worked on a run: no tool list older than that is trusted for it. */
  private readonly firstSeen = new RecentMap<string, number>(10_000);

  constructor(private readonly registry: Registry) {}

  /** Connects, and checks that the tool is still allowed, still the approved one, and takes the arguments. */
  async prepare({ step, call, args, secrets, sensitive = [] }: CallRequest): Promise<ReadyCall | Outcome> {
    const [server, name] = splitTool(call.tool);
    const now = performance.now();
    const since = Math.max(
      this.firstSeen.obtain(`${step.plan_id}/${step.run}`, () => now),
      now - LIST_LIFE_MS,
    );
    let reached = await this.registry.reach(step.tenant, server, since);
    if (reached.status === 'available' && reached.tools.get(name)?.hash !== call.tool_hash) {
      reached = await this.registry.reach(step.tenant, server, now);
    }
    const refused = (code: string, message: string): Outcome => ({ kind: 'refused', error: { code, message } });
    if (reached.status === 'not_configured') return refused('tool_changed', reached.reason);
    if (reached.status !== 'available') return { kind: 'unsent', why: reached.reason };

    const { connection, tools } = reached;
    const tool = tools.get(name);
    if (tool?.hash !== call.tool_hash) {
      const what = tool
        ? 'is not the tool that was approved: its definition, effect or server has changed'
        : 'is no longer offered or allowed';
      return refused(
        'tool_changed',
        `${call.tool} ${what}. Restore it and retry, or amend the plan to approve it afresh.`,
      );
    }
    const plain = reveal(args, secrets.open, true) as JsonObject;
    const faults = schemaFaults(tool.input_schema, plain);
    if (faults.length > 0)
      return refused(
        'invalid_arguments',
        secrets.mask().text(`${call.tool} would refuse its arguments: ${faults.join('; ')}`),
      );

    const send = async ({ idempotencyKey, auditId, onProgress, onInput, ...limits }: Sending): Promise<Outcome> => {
      const meta = {
        'launchgate/plan_id': step.plan_id,
        'launchgate/step_id': step.id,
        'launchgate/tenant': step.tenant,
        'launchgate/idempotency_key': idempotencyKey,
        'launchgate/audit_id': auditId,
        ...(call.tokens > 0 && { 'launchgate/token_limit': String(call.tokens) }),
      };
      const known = secrets.mask();
      const mask = (text: string): string => known.text(connection.mask.text(text));
      const outcome = await observeCall(connection, {
        tool,
        args: plain,
        meta,
        ...limits,
        // What a sensitive result holds is not known yet, and so could not be masked.
        onProgress:
          onProgress &&
          (({ message, ...amounts }) =>
            onProgress(message && sensitive.length === 0 ? { ...amounts, message: mask(message) } : amounts)),
        onInput:
          onInput &&
          (({ message, schema }, withdrawn) =>
            onInput(
              {
                message: clipped(mask(message), LONGEST_PROMPT),
                schema: known.value(connection.mask.value(schema)) as JsonObject,
              },
              withdrawn,
            )),
      });
      // `content` is where a result repeats its files.
      const areSecret = sensitive.some((path) => path.split('.')[0] === 'content');
      const masked = (files: ToolFile[] = []): ToolFile[] =>
        areSecret ? [] : files.map((file) => maskFile(maskFile(file, connection.mask), secrets.mask()));
      if (outcome.kind === 'result') {
        const sealed = sealFields(escapeMarkers(outcome.payload), sensitive, secrets.seal);
        return { ...outcome, payload: secrets.mask().value(sealed), files: masked(outcome.files) };
      }
      // Masked before it is cut, so that no part of a secret is left at the cut.
      const clean = (text: string): string => clipped(mask(text), LONGEST_MESSAGE);
      if (outcome.kind === 'error') outcome.files = masked(outcome.files);
      if ('error' in outcome) return { ...outcome, error: { ...outcome.error, message: clean(outcome.error.message) } };
      return 'why' in outcome ? { ...outcome, why: clean(outcome.why) } : outcome;
    };
    return { kind: 'ready', takeSlot: () => this.registry.takeSlot(step.tenant, server), send };
  }
}
