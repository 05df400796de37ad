import type { Stoppable } from './timers.js';

/** Ids, names and counts. Never an argument, a result, a message or anything else that may hold a secret. */
export type Attributes = Record<string, string | number | undefined>;

export interface SpanStart {
  name: string;
  kind?: 'server' | 'client';
  /** As a `traceparent`. Without a valid one, the span begins a trace. */
  parent?: string | null;
  /** For a span that other processes must be able to name. Random otherwise. */
  ids?: { trace: string; span: string };
  at?: Date;
  attributes?: Attributes;
}

export interface Span {
  traceparent: string;
  /** `error` is a code. A span that is never ended is never exported. */
  end(ending?: { name?: string; at?: Date; error?: string; attributes?: Attributes }): void;
}

export interface Tracer extends Stoppable {
  start(start: SpanStart): Span;
}
