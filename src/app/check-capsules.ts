import { dirname, resolve } from 'node:path';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder, type LoadedFile } from '../catalog/load-capsules.js';
import { checkTools } from '../domain/capsule/check-tools.js';
import { inShorthand } from '../domain/capsule/load.js';
import { toolsNamed } from '../domain/capsule/structure.js';
import type { Fault } from '../domain/faults.js';
import { valueAt } from '../domain/json.js';
import type { FileFault } from '../domain/yaml-file.js';
import { serversFor } from '../planner/bind-tools.js';
import type { Config } from '../platform/config/load-config.js';
import { readYaml } from '../platform/read-yaml.js';
import type { Registry } from '../registry/registry.js';

export interface CheckedFile extends LoadedFile {
  warnings: FileFault[];
  /** Why a server's tools could not be checked. */
  unchecked: string[];
}

/** Loads the files as the service would, beside their neighbours and the configured capsules. */
export async function checkCapsules(
  registry: Registry,
  tenant: string,
  config: Config,
  files: readonly string[],
): Promise<CheckedFile[]> {
  const known = [BUILT_IN_CAPSULES, ...config.capsuleFolders].map(readFolder);
  const check = async (file: string): Promise<CheckedFile[]> => {
    const source = readYaml(file);
    const loaded = loadCapsules([...known, readFolder(dirname(resolve(file))), [source]]).find(
      (each) => each.source === source,
    );
    if (!loaded?.capsule) return loaded ? [{ ...loaded, warnings: [], unchecked: [] }] : [];

    const { capsule } = loaded;
    const toolbox = await registry.toolbox(tenant, serversFor(capsule, toolsNamed(capsule.modules)));
    const { faults, warnings, unchecked } = checkTools(capsule, toolbox);
    const locate = (fault: Fault): FileFault =>
      source.locate(valueAt(source.value, ['steps']) ? inShorthand(fault) : fault);
    return [{ ...loaded, unchecked, faults: faults.map(locate), warnings: warnings.map(locate) }];
  };
  return (await Promise.all(files.map(check))).flat();
}
