import { z } from 'zod';
import { AnswerLost, AnswerUnusable, NeverSent } from '../call-failures.js';
import { jsonOf, sendRequest, type Answer } from '../send-request.js';

const MOST_PAGES = 40;

/** The forge said no, and so did nothing. */
export class ForgeRefusal extends Error {}

/** The REST conventions that Gitea and GitHub share. */
export class RestApi {
  constructor(
    private readonly base: string,
    private readonly token: string,
    private readonly signal: AbortSignal,
  ) {}

  async send<T>(method: string, path: string, shape: z.ZodType<T>, body?: object): Promise<T> {
    return read(`${method} ${path}`, await this.exchange(method, path, body), shape);
  }

  /** For a call whose answer says nothing that is needed. */
  async change(method: string, path: string, body?: object): Promise<void> {
    await this.send(method, path, z.unknown(), body);
  }

  /** Undefined if there is no such thing. */
  async find<T>(path: string, shape: z.ZodType<T>): Promise<T | undefined> {
    const answer = await this.exchange('GET', path);
    return answer.status === 404 ? undefined : read(`GET ${path}`, answer, shape);
  }

  async has(path: string): Promise<boolean> {
    return (await this.find(path, z.unknown().default(null))) !== undefined;
  }

  /** Every item, or an error: a part of a list would pass for "there is none". */
  async list<T>(path: string, shape: z.ZodType<T>, query: Record<string, string> = {}): Promise<T[]> {
    const items: T[] = [];
    for (let page = 1; page <= MOST_PAGES; page++) {
      const search = new URLSearchParams({ ...query, page: String(page), limit: '50', per_page: '100' });
      const more = await this.send('GET', `${path}?${search.toString()}`, z.array(shape).nullable());
      if (!more?.length) return items;
      items.push(...more);
    }
    throw new Error(`The forge's list ${path} is longer than ${MOST_PAGES} pages.`);
  }

  private exchange(method: string, path: string, body?: object): Promise<Answer> {
    return sendRequest({
      method,
      url: this.base + path,
      headers: { authorization: `token ${this.token}`, accept: 'application/json', 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
      signal: this.signal,
    });
  }
}

function read<T>(what: string, answer: Answer, shape: z.ZodType<T>): T {
  const { status, headers } = answer;
  const json = jsonOf(answer);
  if (status < 300) {
    const result = shape.safeParse(json);
    if (result.success) return result.data;
    throw new AnswerUnusable(`The answer to ${what} is not a forge's. Check "kind" and "url" in the settings`);
  }
  const said = z.object({ message: z.string() }).safeParse(json).data?.message.slice(0, 500);
  const message = `The forge answered ${what} with HTTP ${status}${said ? `: ${said}` : ''}`;
  // GitHub's rate limits. A secondary one may come with no header, and is then waited out for a minute.
  if (status === 403 && (headers['retry-after'] ?? /rate limit/i.test(said ?? '')))
    throw new NeverSent(message, Number(headers['retry-after'] ?? 60) * 1000);
  if (status >= 500) throw new AnswerLost(message);
  throw new ForgeRefusal(status === 401 ? `${message}. Check "token" in the settings.` : message);
}
