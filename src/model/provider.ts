import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { embedMany, generateText, Output, type EmbeddingModel, type LanguageModel } from 'ai';
import type { JsonObject } from '../domain/json.js';
import type { LlmConfig } from '../platform/config/llm.js';

export interface Turn {
  role: 'user' | 'assistant';
  content: string;
}

export interface Completion {
  text: string;
  finishReason: string;
  /** Undefined where the server does not say. */
  tokens?: number;
}

export interface CompletionRequest {
  system: string;
  turns: Turn[];
  schema: JsonObject;
  maxOutputTokens: number;
  signal: AbortSignal;
}

// The library would print its warnings between the JSON lines of the log.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** The wire to a model server. The library retries what may pass, and honours Retry-After. */
export class Provider {
  private readonly chat: LanguageModel;
  private readonly embedder?: EmbeddingModel;

  constructor(private readonly config: LlmConfig) {
    const { provider, base_url: baseURL, api_key: apiKey, model, embedding_model } = config;
    if (provider === 'anthropic') this.chat = createAnthropic({ baseURL, apiKey })(model);
    else {
      const server = createOpenAICompatible({
        name: 'llm',
        baseURL: baseURL ?? '',
        apiKey,
        supportsStructuredOutputs: true,
      });
      this.chat = server.chatModel(model);
      this.embedder = embedding_model === undefined ? undefined : server.embeddingModel(embedding_model);
    }
  }

  async complete({ system, turns, schema, maxOutputTokens, signal }: CompletionRequest): Promise<Completion> {
    const { text, finishReason, usage } = await generateText({
      model: this.chat,
      system,
      messages: turns,
      // The schema is sent, and the reply comes back as text: servers differ too much in how they keep to it.
      output: {
        ...Output.text(),
        responseFormat: Promise.resolve({ type: 'json' as const, name: 'proposal', schema }),
      },
      maxOutputTokens,
      maxRetries: this.config.retries,
      abortSignal: signal,
    });
    return { text, finishReason, tokens: usage.totalTokens || undefined };
  }

  async embed(values: string[], signal: AbortSignal): Promise<{ vectors: number[][]; tokens?: number }> {
    if (!this.embedder) throw new Error('no embedding_model is configured');
    const { embeddings, usage } = await embedMany({
      model: this.embedder,
      values,
      maxRetries: this.config.retries,
      abortSignal: signal,
    });
    return { vectors: embeddings, tokens: usage.tokens || undefined };
  }
}
