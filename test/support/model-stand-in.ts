import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/**
 * A stand-in for a model server, since no trained model can be had in CI. It speaks OpenAI's and Anthropic's wire, and
 * gives the replies in `script` in turn: `{ content, finish_reason?, refusal? }`, `{ status, headers? }` or `{ hang: true }`,
 * or a function that makes one of these from the request's body.
 */
export class ModelStandIn {
  script = [];
  requests = [];
  url: string;
  private readonly server = createServer((request, response) => void this.answer(request, response));

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}/v1`;
    return this;
  }

  /** Each object is a well-formed reply with it as the JSON. */
  says(...replies) {
    this.requests = [];
    this.script = replies.map((reply) => ('reason' in reply ? { content: JSON.stringify(reply) } : reply));
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }

  private async answer(request, response) {
    const body = await json(request);
    const send = (status, value, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
    if (body.input?.includes('unembeddable')) return send(400, { error: { message: 'too long' } });
    if (request.url.endsWith('/embeddings'))
      return send(200, {
        data: body.input.map((text) => ({ embedding: embeddingOf(text) })),
        usage: { prompt_tokens: 5 },
      });

    this.requests.push({ body, headers: request.headers, at: Date.now() });
    const next = this.script.shift() ?? { status: 400 };
    const {
      status,
      headers,
      hang,
      content = null,
      refusal,
      finish_reason = 'stop',
    } = typeof next === 'function' ? await next(body) : next;
    if (hang) return;
    if (status)
      return send(status, { error: { message: `refused the key ${request.headers.authorization}` } }, headers);
    if (!request.url.endsWith('/messages')) {
      const choices = [{ index: 0, finish_reason, message: { role: 'assistant', content, refusal } }];
      return send(200, { choices, usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 } });
    }
    const block = body.tools
      ? { type: 'tool_use', id: 't', name: body.tools[0].name, input: JSON.parse(content) }
      : { type: 'text', text: content };
    send(200, {
      type: 'message',
      id: 'm',
      model: body.model,
      content: [block],
      stop_reason: body.tools ? 'tool_use' : 'end_turn',
      usage: { input_tokens: 70, output_tokens: 7 },
    });
  }
}

/** One dimension for each topic, so that texts with no word in common can be near. */
function embeddingOf(text) {
  return [/car|vehicle/i, /garden|tulip/i].map((topic) => Number(topic.test(text))).concat(0.01);
}
