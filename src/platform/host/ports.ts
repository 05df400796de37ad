import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

export function isPortFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = createServer((socket) => socket.destroy());
    probe.once('error', () => resolve(false));
    probe.listen({ port, host: LOOPBACK, exclusive: true }, () => probe.close(() => resolve(true)));
  });
}

/** The first free port among those preferred, else any. */
export async function freePort(preferred: (number | undefined)[] = [], except: number[] = []): Promise<number> {
  // Below the range that the system gives to outgoing connections, so that a remembered port tends to stay free.
  const others = Array.from({ length: 200 }, () => randomInt(20_000, 32_000));
  for (const port of [...preferred, ...others]) {
    if (port !== undefined && !except.includes(port) && (await isPortFree(port))) return port;
  }
  throw new Error(`Cannot listen on any port of ${LOOPBACK}. Check that the loopback interface is up.`);
}
