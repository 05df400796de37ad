import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const REPLIES = {
  reset: (response) => response.socket.resetAndDestroy(),
  hang: () => undefined,
  cut: (response) => response.writeHead(200, { 'content-length': 100 }).write('{', () => response.socket.destroy()),
  huge: (response) => response.end(Buffer.alloc(5 * 2 ** 20, 'x')),
};

/**
 * An HTTP API on loopback that fails on cue, as no real one will. `script(path, ...replies)` gives the next replies for
 * a path: a status, `[status, headers, body]`, or a name from above. After those it answers 200.
 */
export async function startScriptedApi(port = 0) {
  const requests = [];
  const scripts = new Map();
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const [path] = url.split('?');
    requests.push({ method, url, path, headers, body: await text(request) });
    const reply = scripts.get(path)?.shift() ?? 200;
    if (typeof reply === 'string') return REPLIES[reply](response);
    const [status, more, body = JSON.stringify({ said: status })] = [reply].flat();
    response.writeHead(status, { 'content-type': 'application/json', ...more }).end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    requestsTo: (path) => requests.filter((request) => request.path === path),
    script: (path, ...replies) => scripts.set(path, replies),
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
