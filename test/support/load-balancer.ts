import { once } from 'node:events';
import { createServer, request as send } from 'node:http';

/** Gives each request to the next API that says it is ready. It sends nothing twice: a request that is lost is in `lost`. */
export async function startLoadBalancer(urls) {
  const lost = [];
  let turn = 0;
  const isReady = (url) =>
    fetch(`${url}/readyz`).then(
      async (response) => (await response.text(), response.ok),
      () => false,
    );
  const choose = async () => {
    const first = turn++ % urls.length;
    for (const url of [...urls.slice(first), ...urls.slice(0, first)]) if (await isReady(url)) return url;
    throw new Error('no API is ready');
  };
  const server = createServer((request, response) => {
    const { method, url: path, headers } = request;
    const lose = (error) => {
      if (!response.destroyed) lost.push(`${method} ${path}: ${error.message}`);
      response.destroy();
    };
    choose().then((url) => {
      const call = send(url + path, { method, headers }, (answer) => {
        answer.on('error', lose).pipe(response.writeHead(answer.statusCode, answer.headers));
      });
      response.on('close', () => response.writableFinished || call.destroy());
      request.pipe(call.on('error', lose));
    }, lose);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, lost, stop };
}
