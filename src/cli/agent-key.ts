import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { answerOf, Launchgate, type LaunchgateOptions } from '../client/index.js';
import { writePrivateFile } from '../platform/host/files.js';
import { locateService } from './service.js';

/**
 * With no LAUNCHGATE_KEY, an agent gets a requester's key of its own from the local `dev`, so that the record tells its
 * plans from a person's. The key is made once: one that has been revoked stays so.
 */
export async function locateAsAgent(env: NodeJS.ProcessEnv, dataDir: string): Promise<LaunchgateOptions> {
  const service = locateService(env, dataDir);
  if (env.LAUNCHGATE_KEY) return service;
  const file = join(dataDir, 'agent.key');
  const known = await readFile(file, 'utf8').catch(() => undefined);
  if (known) return { ...service, key: known };
  const { key } = await answerOf(
    new Launchgate(service).http.POST('/v1/keys', { body: { subject: 'agent', roles: ['requester'] } }),
  );
  await writePrivateFile(file, key);
  return { ...service, key };
}
