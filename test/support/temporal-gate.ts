import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';

const UNAUTHENTICATED = '16';

/**
 * Stands before a real Temporal as a hosted one's front does: it wants TLS, a client certificate and an API key.
 * `passed` holds the headers of each call that it let through, by its path.
 */
export async function startTemporalGate(address, { ca, server: own }, apiKey) {
  const [passed, sessions] = [new Map(), new Set()];
  const tls = { ca: readFileSync(ca), cert: readFileSync(own.cert), key: readFileSync(own.key) };
  const server = createSecureServer({ ...tls, requestCert: true, rejectUnauthorized: true });
  server.on('session', (session) => {
    const behind = connect(`http://${address}`).on('error', () => session.destroy());
    sessions.add(session.on('error', () => undefined).on('close', () => behind.destroy()));
    session.on('stream', (stream, headers) => {
      stream.on('error', () => undefined);
      if (headers.authorization !== `Bearer ${apiKey}`) return refuse(stream);
      passed.set(headers[':path'].split('/').at(-1), headers);
      forward(stream, behind.request({ ...headers, ':scheme': 'http' }));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => {
    server.close();
    for (const session of sessions) session.destroy();
  };
  return { address: `127.0.0.1:${server.address().port}`, passed, stop };
}

function refuse(stream) {
  const status = { 'grpc-status': UNAUTHENTICATED, 'grpc-message': 'Request unauthorized.' };
  stream.respond({ ':status': 200, 'content-type': 'application/grpc', ...status }, { endStream: true });
}

/** gRPC's status is in the trailers, or in the headers of an answer that has no body. */
function forward(stream, call) {
  let trailers = {};
  stream.pipe(call);
  stream.on('close', () => call.destroy()).on('wantTrailers', () => stream.sendTrailers(trailers));
  call.on('error', () => stream.destroy()).on('trailers', (given) => (trailers = given));
  call.on('response', (headers) => {
    if (stream.closed || stream.destroyed) return;
    if ('grpc-status' in headers) return stream.respond(headers, { endStream: true });
    stream.respond(headers, { waitForTrailers: true });
    call.pipe(stream);
  });
}
