import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { TLSSocket } from 'node:tls';

const [PRODUCE, METADATA, SASL_HANDSHAKE, API_VERSIONS, SASL_AUTHENTICATE] = [0, 3, 17, 18, 36];
const SASL_AUTHENTICATION_FAILED = 58;
const HOST = '127.0.0.1';

const int = (value, length) => Buffer.from(value.toString(16).padStart(2 * length, '0'), 'hex');
const framed = (body) => Buffer.concat([int(body.length, 4), body]);
const zeros = (length) => Buffer.alloc(length);

/**
 * Stands before each broker of the mock cluster, with what the mock lacks: TLS, SASL PLAIN, version 3 of ApiVersions
 * (which every broker since Kafka 2.4 has), and outages. Records pass through it untouched.
 */
export class KafkaFront {
  readonly account = { username: 'launchgate', password: 'a password for Kafka' };
  brokers: string[];
  /** `mute` stores what is produced, and never says so. */
  state: 'up' | 'down' | 'mute' | 'resets sign-in' = 'up';
  connections = 0;
  /** Each Produce request that a broker has stored. */
  readonly produced: { acks: number; bytes: number }[] = [];
  private readonly servers = new Map();
  private readonly sockets = new Set();

  constructor(readonly tls: { cert: string; key: string }) {}

  async open(brokerPorts: number[]) {
    for (const port of brokerPorts) {
      const server = createServer((socket) => void this.serve(socket, port));
      this.servers.set(port, server);
      await once(server.listen(0, HOST), 'listening');
    }
    this.brokers = [...this.servers.values()].map((server) => `${HOST}:${server.address().port}`);
  }

  /** Also cuts every connection. */
  become(state: KafkaFront['state']) {
    this.state = state;
    for (const socket of this.sockets) socket.destroy();
  }

  close() {
    this.become('down');
    for (const server of this.servers.values()) server.close();
  }

  private async serve(socket, brokerPort) {
    this.connections++;
    if (this.state === 'down') return socket.destroy();
    const [client, broker] = [new TLSSocket(socket, { isServer: true, ...this.tls }), connect(brokerPort, HOST)];
    for (const each of [socket, client, broker]) each.on('error', () => undefined).setNoDelay();
    const replies = framesOf(broker);
    const ask = async (request) => {
      broker.write(framed(request));
      return (await replies.next()).value;
    };
    let isSignedIn = false;
    this.sockets.add(client);
    try {
      for await (const request of framesOf(client)) {
        const [api, id] = [request.readInt16BE(0), request.subarray(4, 8)];
        const body = request.subarray(10 + request.readInt16BE(8) + 1);
        const answer = (...parts) => client.write(framed(Buffer.concat(parts)));
        if (api === SASL_HANDSHAKE) {
          if (this.state === 'resets sign-in') return socket.resetAndDestroy();
          answer(id, zeros(2), int(1, 4), int(5, 2), Buffer.from('PLAIN'));
        } else if (api === SASL_AUTHENTICATE) {
          isSignedIn = body.subarray(1, -1).toString() === `\0${this.account.username}\0${this.account.password}`;
          answer(id, zeros(1), int(isSignedIn ? 0 : SASL_AUTHENTICATION_FAILED, 2), zeros(1), int(1, 1), zeros(9));
        } else if (!isSignedIn) {
          return;
        } else if (api === API_VERSIONS) {
          answer(id, ...asVersion3(await ask(Buffer.concat([int(api, 2), zeros(2), id, zeros(2)]))));
        } else {
          const reply = await ask(request);
          if (api === PRODUCE) this.produced.push({ acks: body.readInt16BE(1), bytes: request.length });
          if (api !== PRODUCE || this.state !== 'mute') answer(api === METADATA ? this.withOwnPorts(reply) : reply);
        }
      }
    } catch {
      // Either side has hung up.
    } finally {
      this.sockets.delete(client);
      client.destroy();
      broker.destroy();
    }
  }

  private withOwnPorts(metadata) {
    for (const [brokerPort, server] of this.servers) {
      const at = metadata.indexOf(Buffer.concat([Buffer.from(HOST), int(brokerPort, 4)]));
      metadata.writeInt32BE(server.address().port, at + HOST.length);
    }
    return metadata;
  }
}

/** The same list of versions, in the compact form. */
function asVersion3(reply) {
  const count = reply.readInt32BE(6);
  const entries = Array.from({ length: count }, (_, at) => [reply.subarray(10 + 6 * at, 16 + 6 * at), zeros(1)]);
  return [zeros(2), int(count + 1, 1), ...entries.flat(), zeros(5)];
}

async function* framesOf(socket) {
  let held = zeros(0);
  for await (const chunk of socket) {
    held = Buffer.concat([held, chunk]);
    while (held.length >= 4 && held.length >= 4 + held.readInt32BE(0)) {
      const end = 4 + held.readInt32BE(0);
      yield held.subarray(4, end);
      held = held.subarray(end);
    }
  }
}
