type Meta = Record<string, string | number>;

/**
 * A failure that says what became of the call. Any other error means "it failed and did nothing", which a step's
 * `retry` may repeat.
 */
export abstract class CallFailure extends Error {
  /** For the `_meta` of the error result, where the core reads it from any MCP server. */
  abstract get meta(): Meta;
}

/** The outside system certainly did nothing. The step waits and tries again, and that is no attempt. */
export class NeverSent extends CallFailure {
  constructor(
    message: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }

  get meta(): Meta {
    return { 'launchgate/outcome': 'never_sent', 'launchgate/retry_after_ms': this.retryAfterMs };
  }
}

/** The outside system may have acted. Only a tool that is safe to repeat is called again without a look. */
export class AnswerLost extends CallFailure {
  get meta(): Meta {
    return { 'launchgate/outcome': 'answer_lost' };
  }
}

/** The outside system did act, and its answer cannot be used. The step fails, and is not tried again. */
export class AnswerUnusable extends CallFailure {
  get meta(): Meta {
    return { 'launchgate/outcome': 'answer_unusable' };
  }
}

/** The innermost cause. Connecting to a name with several addresses fails with a code and no message. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return reasonOf(error.cause);
  return error.message || ((error as NodeJS.ErrnoException).code ?? error.name);
}
