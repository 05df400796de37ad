import { pino } from 'pino';
import { builtInServers } from '../../tools/index.js';
import type { Config } from '../platform/config/load-config.js';
import { Registry } from '../registry/registry.js';

/** The configured and built-in servers, for listing tools with no database. Those that it starts end with `work`. */
export async function withRegistry<T>(
  config: Config,
  dataDir: string,
  work: (registry: Registry) => Promise<T>,
): Promise<T> {
  const context = {
    dataDir,
    configFolder: config.folder,
    repositories: config.repositoryFolders,
    log: pino({ enabled: false }),
  };
  const registry = new Registry(config, builtInServers(context));
  try {
    return await work(registry);
  } finally {
    await registry.stop();
  }
}
