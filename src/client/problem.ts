import type { Problem } from './types.js';

/** Launchgate refused the request. `code` is stable; the message says what to do. */
export class Refused extends Error {
  override readonly name = 'Refused';
  readonly status: number;
  readonly code: Problem['code'];
  readonly errors: NonNullable<Problem['errors']>;

  constructor({ status, code, detail, errors = [] }: Problem) {
    super(detail);
    this.status = status;
    this.code = code;
    this.errors = errors;
  }
}

/** No answer came from Launchgate, so a request that changes something may or may not have taken effect. */
export class Unreachable extends Error {
  override readonly name = 'Unreachable';
}

export async function errorOf(response: Response): Promise<Refused | Unreachable> {
  const problem = (await response.json().catch(() => undefined)) as Partial<Problem> | null | undefined;
  if (typeof problem?.code === 'string' && typeof problem.detail === 'string') return new Refused(problem as Problem);
  return new Unreachable(`${response.url} answered ${response.status}, and not as Launchgate does.`);
}
