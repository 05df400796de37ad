import { resolve } from 'node:path';
import { z } from 'zod';
import type { ModelCall } from '../domain/draft.js';
import { durationMs } from '../domain/duration.js';
import { checkShape, fieldErrors } from '../domain/faults.js';
import type { JsonObject } from '../domain/json.js';
import { messageOf } from '../domain/refusal.js';
import { Mask } from '../domain/run/mask.js';
import { clipped, visible } from '../domain/wording.js';
import type { LlmConfig } from '../platform/config/llm.js';
import { Prompts, type PromptName } from './prompts.js';
import type { Provider, Turn } from './provider.js';
import { readJson } from './read-json.js';

/** The model gave nothing that can be used. The message says why, and holds no credential. */
export class ModelFailure extends Error {}

export interface ModelQuestion<Reply, Value> {
  prompt: Exclude<PromptName, 'repair'>;
  variables: JsonObject;
  /** Flat, with every field required: the form that all servers can hold a model to. */
  schema: z.ZodType<Reply>;
  /** What can be used of a reply, and what is wrong with it. With no value, nothing can. */
  check(reply: Reply): { value?: Value; faults: string[] };
}

/** Servers that report no usage are charged by this. */
const CHARACTERS_IN_A_TOKEN = 3;
const SHORTEST_REPLY_TOKENS = 16;

/** The configured model. Its client library is loaded when first needed. */
export class Model {
  readonly prompts: Prompts;
  private loading?: Promise<Provider>;

  constructor(
    readonly config: LlmConfig,
    folder: string,
  ) {
    this.prompts = new Prompts(config.prompts === undefined ? undefined : resolve(folder, config.prompts));
  }

  provider(): Promise<Provider> {
    return (this.loading ??= import('./provider.js').then(({ Provider }) => new Provider(this.config)));
  }

  /** The calls for one piece of work, which share one timeout, or end with `signal`, and spend at most `tokens`. */
  consult(tokens = Infinity, onCall?: (purpose: string) => void, signal?: AbortSignal): Consultation {
    return new Consultation(this, tokens, onCall, signal);
  }
}

export class Consultation {
  readonly calls: ModelCall[] = [];

  constructor(
    private readonly model: Model,
    private readonly allowance: number,
    private readonly onCall?: (purpose: string) => void,
    private readonly signal = AbortSignal.timeout(durationMs(model.config.timeout)),
  ) {}

  get tokens(): number {
    return this.calls.reduce((sum, { tokens }) => sum + tokens, 0);
  }

  /** Asks, and asks for repairs while the reply has faults. Returns the faults of every reply, for the record. */
  async ask<Reply, Value>(question: ModelQuestion<Reply, Value>): Promise<{ value: Value; faults: string[] }> {
    const { prompts, config } = this.model;
    const { $schema, ...schema } = z.toJSONSchema(question.schema) as JsonObject;
    const { system, user } = prompts.render(question.prompt, { ...question.variables, schema });
    const turns: Turn[] = [{ role: 'user', content: user }];
    const seen: string[] = [];
    let usable: Value | undefined;
    for (let repairs = 0; repairs <= config.repairs; repairs++) {
      const purpose = repairs === 0 ? question.prompt : 'repair';
      const reply = await this.complete(purpose, system, turns, schema).catch((error: unknown) => {
        if (usable === undefined) throw error;
      });
      if (reply === undefined) break;
      const { value, faults } = judge(reply, question);
      usable = value ?? usable;
      seen.push(...faults.slice(0, 10).map((fault) => clipped(visible(fault), 300)));
      if (faults.length === 0) break;
      turns.push({ role: 'assistant', content: reply || '(nothing)' });
      turns.push({ role: 'user', content: prompts.render('repair', { faults: faults.slice(0, 10), schema }).user });
    }
    if (usable === undefined) throw new ModelFailure(`its reply cannot be used: ${seen.at(-1)}`);
    return { value: usable, faults: [...new Set(seen)] };
  }

  async embed(texts: string[]): Promise<number[][]> {
    const size = texts.join('').length;
    this.roomAfter(size);
    const { vectors } = await this.call('embed', size, (provider) => provider.embed(texts, this.signal));
    return vectors;
  }

  private async complete(purpose: string, system: string, turns: Turn[], schema: JsonObject): Promise<string> {
    const size = turns.reduce((sum, { content }) => sum + content.length, system.length);
    const maxOutputTokens = Math.min(this.model.config.max_output_tokens, this.roomAfter(size));
    const { text, finishReason } = await this.call(purpose, size, (provider) =>
      provider.complete({ system, turns, schema, maxOutputTokens, signal: this.signal }),
    );
    // Neither is worth a repair: the same would happen again.
    if (finishReason === 'content-filter') throw new ModelFailure('it refused the request');
    if (finishReason === 'length') throw new ModelFailure(`its reply was cut off at ${maxOutputTokens} tokens`);
    return text;
  }

  private roomAfter(characters: number): number {
    const room = Math.floor(this.allowance - this.tokens - characters / CHARACTERS_IN_A_TOKEN);
    if (room < SHORTEST_REPLY_TOKENS) throw new ModelFailure("the plan's token budget has no room for the call");
    return room;
  }

  private async call<Result extends { tokens?: number; text?: string }>(
    purpose: string,
    characters: number,
    send: (provider: Provider) => Promise<Result>,
  ): Promise<Result> {
    const { timeout, api_key } = this.model.config;
    this.onCall?.(purpose);
    const begun = performance.now();
    const note = (tokens: number, outcome: string): void =>
      void this.calls.push({ purpose, tokens, outcome, duration_ms: Math.round(performance.now() - begun) });
    try {
      const result = await send(await this.model.provider());
      note(result.tokens ?? Math.ceil((characters + (result.text?.length ?? 0)) / CHARACTERS_IN_A_TOKEN), 'answered');
      return result;
    } catch (error) {
      note(0, 'failed');
      const why = this.signal.aborted
        ? `no answer within ${timeout}`
        : new Mask([api_key ?? '']).text(messageOf(error));
      throw new ModelFailure(clipped(visible(why), 300));
    }
  }
}

function judge<Reply, Value>(text: string, question: ModelQuestion<Reply, Value>): { value?: Value; faults: string[] } {
  const json = readJson(text);
  if (json === undefined) return { faults: ['it is not one JSON object'] };
  // The same as for a request's body: Postgres cannot keep these in text.
  if (/\\u0000|\\ud[89a-f]/i.test(JSON.stringify(json).replaceAll('\\\\', '')))
    return { faults: ['it holds a NUL character or a broken one'] };
  const reply = checkShape(question.schema, json);
  if (reply.faults) return { faults: fieldErrors(reply.faults).map(({ field, message }) => `${field}: ${message}`) };
  return question.check(reply.value);
}
