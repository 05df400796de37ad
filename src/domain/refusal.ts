/** Every `code` that the API can answer with, and its HTTP status. */
export const REFUSAL_STATUS = {
  invalid_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  policy_denied: 403,
  self_approval: 403,
  not_found: 404,
  invalid_state: 409,
  stale_digest: 409,
  stale_policy: 409,
  stale_revision: 409,
  too_large: 413,
  unsupported_media_type: 415,
  budget_exceeded: 422,
  idempotency_conflict: 422,
  invalid_answers: 422,
  invalid_definition: 422,
  invalid_selection: 422,
  limit_exceeded: 422,
  missing_dependency: 422,
  not_ready: 422,
  unknown_capsule: 422,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;

export type RefusalCode = keyof typeof REFUSAL_STATUS;

export interface FieldError {
  field: string;
  message: string;
}

/** A request that is not carried out. Its message says what to do. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    detail: string,
    readonly errors: readonly FieldError[] = [],
  ) {
    super(detail);
  }

  static ofFields(code: RefusalCode, errors: readonly FieldError[]): Refusal {
    const shown = errors.slice(0, 5).map(({ field, message }) => (field ? `${field}: ${message}` : message));
    const more = errors.length > shown.length ? ` (and ${errors.length - shown.length} more)` : '';
    return new Refusal(code, shown.join('; ') + more, errors.slice(0, 100));
  }
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A failed connection to several addresses has no message of its own.
  return error.message || (error instanceof AggregateError ? messageOf(error.errors[0]) : error.name);
}
