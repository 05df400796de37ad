import { dirname, resolve } from 'node:path';
import { pino } from 'pino';
import { builtInServers } from '../../tools/index.js';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder, type LoadedFile } from '../catalog/load-capsules.js';
import { toolFaults } from '../domain/capsule/check-tools.js';
import { inShorthand } from '../domain/capsule/load.js';
import { valueAt } from '../domain/json.js';
import { toolsNamed } from '../domain/capsule/structure.js';
import { serversFor } from '../planner/bind-tools.js';
import type { Config } from '../platform/config/load-config.js';
import { readYaml } from '../platform/read-yaml.js';
import { Registry } from '../registry/registry.js';

export interface CheckedFile extends LoadedFile {
  /** Why a server's tools could not be checked. */
  unchecked: string[];
}

/** Loads the files as the service would, beside their neighbours and the configured capsules. It needs no database. */
export async function checkCapsules(files: readonly string[], config: Config, dataDir: string): Promise<CheckedFile[]> {
  const known = [BUILT_IN_CAPSULES, ...config.capsuleFolders].map(readFolder);
  const registry = new Registry(config, builtInServers({ dataDir, log: pino({ enabled: false }) }));
  const check = async (file: string): Promise<CheckedFile[]> => {
    const source = readYaml(file);
    const loaded = loadCapsules([...known, readFolder(dirname(resolve(file))), [source]]).find(
      (each) => each.source === source,
    );
    if (!loaded?.capsule) return loaded ? [{ ...loaded, unchecked: [] }] : [];

    const { capsule } = loaded;
    const servers = serversFor(capsule, toolsNamed(capsule.modules));
    const toolbox = await registry.toolbox('default', servers);
    const { faults, unchecked } = toolFaults(capsule, toolbox);
    return [
      {
        ...loaded,
        unchecked,
        faults: faults.map((fault) => source.locate(valueAt(source.value, ['steps']) ? inShorthand(fault) : fault)),
      },
    ];
  };
  try {
    return (await Promise.all(files.map(check))).flat();
  } finally {
    await registry.stop();
  }
}
