import { z } from 'zod';
import { jsonOf, sendRequest } from '../send-request.js';
import { wellFormedJson } from '../website/text-files.js';

export interface RestAccess {
  url: string;
  user: string;
  /** An application password. */
  password: string;
}

const Problem = z.object({ message: z.string() });

/** WordPress answered, with an error of its own. */
export class RestRefusal extends Error {
  constructor(
    url: string,
    readonly status: number,
    readonly reason: string,
  ) {
    super(`WordPress at ${url} answered HTTP ${status}: ${reason}`);
  }
}

/** WordPress's REST API, by the form of address that works with any permalink setting. */
export class RestApi {
  constructor(
    private readonly access: RestAccess,
    private readonly signal: AbortSignal,
  ) {}

  get url(): string {
    return this.access.url;
  }

  get<T>(route: string, query: Record<string, string>, shape: z.ZodType<T>): Promise<T> {
    return this.send('GET', route, shape, query);
  }

  post<T>(route: string, body: object, shape: z.ZodType<T>): Promise<T> {
    return this.send('POST', route, shape, {}, body);
  }

  async delete(route: string): Promise<void> {
    await this.send('DELETE', route, z.unknown(), {});
  }

  private async send<T>(method: string, route: string, shape: z.ZodType<T>, query: object, body?: object): Promise<T> {
    const { url, user, password } = this.access;
    const answer = await sendRequest({
      method,
      url: `${url}/?${new URLSearchParams({ rest_route: `/${route}`, ...query }).toString()}`,
      headers: {
        authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`,
        accept: 'application/json',
        ...(body && { 'content-type': 'application/json' }),
      },
      body: body && wellFormedJson(body),
      signal: this.signal,
    });
    const json = jsonOf(answer);
    const result = shape.safeParse(json);
    if (answer.status < 300 && json !== undefined && result.success) return result.data;
    const problem = Problem.safeParse(json);
    if (problem.success) throw new RestRefusal(url, answer.status, problem.data.message.slice(0, 500));
    const moved = answer.headers.location ? `, with a redirect to ${answer.headers.location.split('?')[0]}` : '';
    throw new Error(`${url} answered HTTP ${answer.status}${moved}, and not as WordPress's REST API does.`);
  }
}
