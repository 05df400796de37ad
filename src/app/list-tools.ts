import { suggestion } from '../domain/wording.js';
import { loadConfig } from '../platform/config/load-config.js';
import type { Registry } from '../registry/registry.js';
import { survey, type Surveyed } from '../registry/survey.js';
import { withRegistry } from './offline-registry.js';
import { serviceEnv } from './service-env.js';

/** Where, and as whom, a command looks at the servers. */
export interface Inspection {
  configFile?: string;
  dataDir: string;
  env: NodeJS.ProcessEnv;
  tenant?: string;
  /** The queues whose servers are connected to from here. Of the others, what their workers published is read. */
  taskQueues: string[];
  patienceMs: number;
}

/** With no names, every server. */
export async function listTools(inspection: Inspection, names: string[]): Promise<Surveyed[]> {
  const { configFile, dataDir, tenant, taskQueues, patienceMs } = inspection;
  const env = serviceEnv(inspection.env, dataDir);
  const config = loadConfig(configFile, env);
  const list = (registry: Registry): Promise<Surveyed[]> => {
    const known = tenant === undefined ? registry.definitions().map(({ name }) => name) : registry.serversOf(tenant);
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined) throw new Error(`There is no server "${unknown}"${suggestion(unknown, known)}`);
    registry.admit(taskQueues);
    return survey(registry, { tenant, names: names.length > 0 ? names : undefined, patienceMs });
  };
  const needsReports = Object.entries(config.file.mcpServers).some(
    ([name, { task_queue }]) =>
      task_queue !== undefined && !taskQueues.includes(task_queue) && (names.length === 0 || names.includes(name)),
  );
  if (!needsReports || !env.DATABASE_URL) return withRegistry(config, dataDir, list);
  const { withDatabase } = await import('./maintenance.js');
  return withDatabase(env, (database) => withRegistry(config, dataDir, list, { database }));
}
