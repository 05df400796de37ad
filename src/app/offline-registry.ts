import { pino } from 'pino';
import type { BuiltInServer } from '../../tools/built-in-server.js';
import { builtInServers } from '../../tools/index.js';
import { Model } from '../model/model.js';
import type { Config } from '../platform/config/load-config.js';
import { Registry, type RegistryOptions } from '../registry/registry.js';
import { toolModel } from './tool-model.js';

/** The built-in servers with no database. */
export function offlineServers(config: Config, dataDir: string): BuiltInServer[] {
  return builtInServers({
    dataDir,
    configFolder: config.folder,
    repositoriesOf: (tenant) => config.repositoryFolders(tenant),
    log: pino({ enabled: false }),
    model: config.file.llm && toolModel(new Model(config.file.llm, config.folder)),
  });
}

/** The configured and built-in servers, for listing tools. Those that it starts end with `work`. */
export async function withRegistry<T>(
  config: Config,
  dataDir: string,
  work: (registry: Registry) => Promise<T>,
  options?: RegistryOptions,
): Promise<T> {
  const registry = new Registry(config, offlineServers(config, dataDir), options);
  try {
    return await work(registry);
  } finally {
    await registry.stop();
  }
}
