import { EventSourceParserStream } from 'eventsource-parser/stream';

/** The REST API, as any client sees it. */
export class ApiClient {
  constructor(url, key) {
    this.url = url;
    this.key = key;
  }

  async get(path) {
    return (await this.#send('GET', path)).json();
  }

  async post(path, body = {}) {
    const request = { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    return (await this.#send('POST', path, request)).json();
  }

  /** A plan's events from the first, and then live, until the caller stops reading. */
  async *events(planId) {
    const request = { headers: { accept: 'text/event-stream' } };
    const response = await this.#send('GET', `/v1/projects/${planId}/events`, request);
    const messages = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    for await (const { data } of messages) yield JSON.parse(data);
  }

  async #send(method, path, { headers, body } = {}) {
    const response = await fetch(this.url + path, {
      method,
      body,
      headers: { authorization: `Bearer ${this.key}`, ...headers },
    });
    if (response.ok) return response;
    const { detail = response.statusText, errors = [] } = await response.json().catch(() => ({}));
    const fields = errors.map(({ field, message }) => `\n  ${field}: ${message}`).join('');
    throw new Error(`${method} ${path} answered ${response.status}: ${detail}${fields}`);
  }
}
