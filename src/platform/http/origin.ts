import { isIPv6 } from 'node:net';

/** The address of a plain HTTP server that listens on `host`. */
export function httpOrigin(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
