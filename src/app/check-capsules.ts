import { isCompanion, loadBeside, type LoadedFile } from '../catalog/load-capsules.js';
import { checkTools } from '../domain/capsule/check-tools.js';
import { inShorthand } from '../domain/capsule/load.js';
import { toolsNamed } from '../domain/capsule/structure.js';
import type { Fault } from '../domain/faults.js';
import { valueAt } from '../domain/json.js';
import type { FileFault } from '../domain/yaml-file.js';
import { serversFor } from '../planner/bind-tools.js';
import type { Config } from '../platform/config/load-config.js';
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
  const check = async (file: string): Promise<CheckedFile> => {
    const loaded = loadBeside(file, config.capsuleFolders);
    const { capsule, source } = loaded;
    if (!capsule) return { ...loaded, warnings: [], unchecked: [] };

    const toolbox = await registry.toolbox(tenant, serversFor(capsule, toolsNamed(capsule.modules)));
    const { faults, warnings, unchecked } = checkTools(capsule, toolbox);
    const locate = (fault: Fault): FileFault =>
      source.locate(valueAt(source.value, ['steps']) ? inShorthand(fault) : fault);
    return { ...loaded, unchecked, faults: faults.map(locate), warnings: warnings.map(locate) };
  };
  // A shell's `*.yaml` takes in the test files and the configuration too.
  return Promise.all(files.filter((file) => files.length === 1 || !isCompanion(file)).map(check));
}
