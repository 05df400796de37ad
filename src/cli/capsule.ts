import { resolve } from 'node:path';
import { Command } from 'commander';
import { withServingOptions, type ServingFlags } from './serving.js';

export function capsuleCommand(): Command {
  const check = withServingOptions(new Command('check'))
    .description('load capsule files, and report each fault with its line')
    .argument('<file...>')
    .option('--json', 'print the capsules as loaded')
    .action(checkFiles);
  return new Command('capsule').description('work with capsule files').addCommand(check);
}

async function checkFiles(
  files: string[],
  { config, dataDir, json }: ServingFlags & { json?: boolean },
): Promise<void> {
  const { checkCapsules } = await import('../app/check-capsules.js');
  const { formatFault } = await import('../domain/yaml-file.js');
  const { loadConfig } = await import('../platform/config/load-config.js');
  const checked = await checkCapsules(files, loadConfig(config, process.env), resolve(dataDir));
  for (const { source, faults, unchecked } of checked) {
    for (const fault of faults) console.error(formatFault(fault));
    for (const reason of unchecked) console.error(`${source.name}: note: some tools were not checked: ${reason}`);
    if (faults.length === 0 && !json) console.log(`${source.name}: ok`);
  }
  if (json)
    console.log(
      JSON.stringify(
        checked.flatMap(({ capsule, faults }) => (capsule && faults.length === 0 ? [capsule] : [])),
        null,
        2,
      ),
    );
  if (checked.some(({ faults }) => faults.length > 0)) process.exitCode = 1;
}
