import { loadCapsules } from '../../src/catalog/load-capsules.js';
import { formatFault, YamlFile } from '../../src/domain/yaml-file.js';

/** Loads `site.yaml` with this text, beside other files by name. */
function load(text, others = {}) {
  const files = Object.entries({ 'site.yaml': text, ...others }).map(([name, each]) => new YamlFile(name, each));
  return loadCapsules([files])[0];
}

export const faultsOf = (text, others?) => load(text, others).faults.map(formatFault);

export function capsuleOf(text, others?) {
  const { capsule, faults } = load(text, others);
  if (!capsule) throw new Error(faults.map(formatFault).join('\n'));
  return capsule;
}
