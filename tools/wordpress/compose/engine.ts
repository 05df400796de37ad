import { devNull } from 'node:os';
import { z } from 'zod';
import { inherited, SIGN_IN_VARIABLES } from '../../../src/platform/host/child-environment.js';
import { runProgram } from '../../../src/platform/host/run-program.js';
import type { Docker } from '../settings.js';
import { PORT_VARIABLE } from './compose-file.js';

const Version = z.object({ Version: z.string() });
const PROBE_MS = 5_000;
/** The first start pulls the images. */
const TIMEOUT_MS = 15 * 60_000;

/** Throws unless an engine answers on the operator's socket. */
export async function engineVersion({ socket }: Docker): Promise<string> {
  const { Client } = await import('undici');
  const client = new Client('http://localhost', { socketPath: socket });
  try {
    const { body } = await client.request({ method: 'GET', path: '/version', signal: AbortSignal.timeout(PROBE_MS) });
    return Version.parse(await body.json()).Version;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const why = typeof code === 'string' ? ` (${code})` : '';
    throw new Error(`No Docker engine answers at ${socket}${why}. Start it, or choose another hosting_target.`, {
      cause: error,
    });
  } finally {
    await client.destroy();
  }
}

/** Compose, tied to the operator's socket and deaf to the DOCKER_ and COMPOSE_ variables that would lead elsewhere. */
export function compose(docker: Docker, port: number, args: string[], input?: string): Promise<string> {
  const [program, ...first] = docker.compose;
  const env = {
    ...inherited(['DOCKER_CONFIG', ...SIGN_IN_VARIABLES]),
    DOCKER_HOST: `unix://${docker.socket}`,
    [PORT_VARIABLE]: String(port),
  };
  return runProgram(program, [...first, `--env-file=${devNull}`, ...args], { env, input, timeoutMs: TIMEOUT_MS });
}
