import { join } from 'node:path';
import { startServer } from '../../src/platform/host/child-server.js';
import { findProgram } from '../../src/platform/host/find-program.js';
import { LOOPBACK } from '../../src/platform/host/ports.js';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { giveToServers, serverFolder } from '../../src/platform/host/server-folder.js';
import { need, setUp } from '../../src/platform/host/set-up.js';
import { CONTEXT_TOKENS, writeTinyModel } from './tiny-model.js';

export interface Llama {
  /** Ends in `/v1`. */
  url: string;
  stop(): Promise<void>;
}

export const llamaRequirement: Requirement<string> = {
  id: 'llama',
  title: 'llama.cpp',
  find: ({ conda }) => findProgram('llama-server', { folders: [conda && join(conda, 'bin')], forServer: true }),
  sources: [
    // Names the build, since on a machine with a GPU the solver may take one that brings CUDA along.
    { via: 'conda', packages: ['llama.cpp=*=cpu*'] },
    { via: 'brew', packages: ['llama.cpp'] },
  ],
  otherwise: "Or put llama.cpp's llama-server on PATH.",
};

/** A real llama.cpp server with the tiny random model. One folder can hold one with embeddings and one without. */
export async function startLlama(folder: string, { embeddings = false } = {}): Promise<Llama> {
  await setUp([llamaRequirement], { yes: true });
  const program = await need(llamaRequirement);
  const name = embeddings ? 'llama-embeddings' : 'llama';
  const cwd = await serverFolder(folder, name);
  const model = join(cwd, 'tiny.gguf');
  const server = await startServer<'http'>({
    name,
    dataDir: folder,
    ports: { http: 'any' },
    async prepare() {
      await writeTinyModel(model);
      await giveToServers(model);
    },
    command: ({ http }) => ({
      program,
      args: [
        ...['--model', model, '--alias', 'tiny', '--host', LOOPBACK, '--port', String(http)],
        ...['--threads', '1', '--parallel', '1', '--ctx-size', String(CONTEXT_TOKENS), '--seed', '1'],
        // The OpenAI route wants one vector for each input, and a llama model pools nothing by itself.
        ...(embeddings ? ['--embeddings', '--pooling', 'mean'] : []),
        // An input must fit one batch, and the default of 512 tokens is only 512 bytes here.
        ...(embeddings ? ['--batch-size', '4096', '--ubatch-size', '4096'] : []),
      ],
      cwd,
      // The BLAS library has threads of its own.
      env: { OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1' },
    }),
    isReady: async ({ http }, signal) => (await fetch(`http://${LOOPBACK}:${http}/health`, { signal })).ok,
  });
  return { url: `http://${LOOPBACK}:${server.ports.http}/v1`, stop: () => server.stop() };
}
