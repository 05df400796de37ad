import { splitTool } from '../domain/capsule/structure.js';
import { canonical, same } from '../domain/digest.js';
import { bind, reveal, settle } from '../domain/expressions/late-values.js';
import { escapeMarkers, type SecretReference } from '../domain/expressions/markers.js';
import { own, type Json, type JsonObject } from '../domain/json.js';
import type { Given } from '../domain/manifest/effects.js';
import { messageOf } from '../domain/refusal.js';
import { Mask, sealFields } from '../domain/run/mask.js';
import type { Outcome } from '../domain/run/one-step.js';
import { schemaFaults } from '../domain/tool-schema.js';
import type { Tool, Toolbox } from '../domain/tool.js';
import { counted } from '../domain/wording.js';
import { namesOfCall } from './call-names.js';
import type { CapsuleTest, Decision, Reply } from './test-file.js';

export type MadeCall = { step: string; tool: string; with: JsonObject; respond?: JsonObject; times: number };

/** A fault of the test itself, as against one of the capsule. */
export class TestError extends Error {}

/** The plan's secrets, in memory. */
export class PlainSecrets {
  private readonly held = new Map<string, Json>();

  readonly seal = (value: Json): SecretReference => {
    this.held.set(canonical(value), value);
    return { $secret: canonical(value) };
  };

  readonly open = (reference: string): Json => this.held.get(reference) ?? null;

  mask(): Mask {
    return new Mask(this.held.values());
  }
}

/** Plays the servers and the people of one test, and keeps what they were asked. */
export class StandIns {
  readonly calls: MadeCall[] = [];
  readonly secrets = new PlainSecrets();
  /** By kind of tool. Set once the plan's servers are chosen. */
  servers: Record<string, string> = {};
  private readonly replies: Map<string, Reply[]>;
  private readonly decisions: Map<string, Decision[]>;

  constructor(
    private readonly test: Pick<CapsuleTest, 'results' | 'replies' | 'decisions'>,
    readonly toolbox: Toolbox,
  ) {
    this.replies = new Map(Object.entries(test.replies).map(([name, list]) => [name, [...list]]));
    this.decisions = new Map(Object.entries(test.decisions).map(([name, list]) => [name, [list].flat()]));
  }

  /** As the one caller of tools does: secrets go in, the schema is checked, and what comes back is sealed and masked. */
  call(step: string, name: string, given: Given, sensitive: readonly string[] = []): Outcome {
    const [server, bare] = splitTool(name);
    const offer = this.toolbox.get(server);
    const tool = offer?.status === 'available' ? offer.tools.get(bare) : undefined;
    const { args, respond } = reveal(given, this.secrets.open, true) as Given;
    const faults = schemaFaults(tool?.input_schema ?? {}, args);
    if (faults.length > 0) {
      const message = `${name} would refuse its arguments: ${faults.join('; ')}`;
      return { kind: 'refused', error: { code: 'invalid_arguments', message } };
    }
    this.log({ step, tool: name, with: args, ...(respond && { respond }), times: 1 });

    const roles = Object.keys(this.servers).filter((role) => this.servers[role] === server);
    const names = namesOfCall(step, name, ...roles.map((role) => `${role}.${bare}`));
    const usual = names.map((each) => own(this.test.results, each)).find((result) => result !== undefined);
    const reply = next(this.replies, names) ?? (usual === undefined ? undefined : { result: usual });
    if (!reply) return { kind: 'result', payload: {} };
    if (reply === 'lost') return { kind: 'lost', why: 'the answer was lost', hasEnded: true };
    if ('error' in reply) return { kind: 'error', error: { code: 'tool_error', message: reply.error } };
    return { kind: 'result', payload: this.received(resultOf(step, reply.result, args, tool), sensitive) };
  }

  received(result: Json, sensitive: readonly string[] = []): Json {
    const sealed = sealFields(escapeMarkers(result), sensitive, this.secrets.seal);
    return this.secrets.mask().value(sealed);
  }

  decide(step: string): Exclude<Decision, string> | undefined {
    const decision = next(this.decisions, namesOfCall(step));
    return typeof decision === 'string' ? { action: decision } : decision;
  }

  /** What the test provides for, and never happened. */
  unused(): string[] {
    const left = (queues: Map<string, unknown[]>, noun: string, plural: string): string[] =>
      [...queues].flatMap(([name, { length }]) =>
        length > 0 ? `${name}: ${counted(length, noun, plural)} never used` : [],
      );
    return [
      ...left(this.replies, 'reply was', 'replies were'),
      ...left(this.decisions, 'decision was', 'decisions were'),
    ];
  }

  private log(call: MadeCall): void {
    const last = this.calls.at(-1);
    if (last && same({ ...last, times: 1 }, call)) last.times++;
    else this.calls.push(call);
  }
}

function next<T>(queues: Map<string, T[]>, names: readonly string[]): T | undefined {
  return names
    .map((name) => queues.get(name))
    .find((queue) => queue?.length)
    ?.shift();
}

/** A stand-in may leave out fields of the real result, but not invent one. */
function resultOf(step: string, written: Json, args: JsonObject, tool?: Tool): Json {
  let result: Json;
  try {
    result = settle(bind(written, { args }), { module: '' });
  } catch (error) {
    throw new TestError(`the result of ${step}: ${messageOf(error)}`, { cause: error });
  }
  const faults = schemaFaults(tool?.output_schema ?? {}, result).filter((fault) => !fault.endsWith(' is missing'));
  if (faults.length === 0) return result;
  throw new TestError(`the result of ${step} is none that ${tool?.name} could give: ${faults.join('; ')}`);
}
