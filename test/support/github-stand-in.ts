import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * A stand-in for GitHub's REST API, which cannot be had in CI. `answers` holds what each GET gives, by its path; a list
 * is one page, and an error has its `status`. Every other request succeeds, and is kept in `writes`.
 */
export async function startGitHubStandIn() {
  const answers = {};
  const writes = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://test');
    const path = pathname.replace('/api/v3', '');
    if (request.method !== 'GET') {
      writes.push(`${request.method} ${path} ${await text(request)}`.trim());
      return response.writeHead(204).end();
    }
    const answer = Number(searchParams.get('page')) > 1 ? [] : answers[path];
    response.writeHead(answer ? (answer.status ?? 200) : 404).end(JSON.stringify(answer ?? { message: 'Not Found' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    settings: { kind: 'github', url, token: 'a token', organization: 'acme' },
    answers,
    writes,
    stop: () => server.close(),
  };
}
