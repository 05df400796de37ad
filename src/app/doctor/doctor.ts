import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { builtInRequirements } from '../../../tools/requirements.js';
import { readFolder } from '../../catalog/load-capsules.js';
import { own } from '../../domain/json.js';
import { messageOf } from '../../domain/refusal.js';
import { counted, listed } from '../../domain/wording.js';
import { formatFault } from '../../domain/yaml-file.js';
import { loadConfig, type Config } from '../../platform/config/load-config.js';
import { hostQueue } from '../../platform/host/host-queue.js';
import { locate } from '../../platform/host/requirement.js';
import type { Registry } from '../../registry/registry.js';
import { survey } from '../../registry/survey.js';
import { checkCapsules } from '../check-capsules.js';
import { embeddedRequirements } from '../embedded/embedded-services.js';
import type { Inspection } from '../list-tools.js';
import { withRegistry } from '../offline-registry.js';
import { serviceEnv } from '../service-env.js';
import { unknownNames } from '../unknown-names.js';
import { examineKafka } from './examine-kafka.js';
import { serverFinding, settingsFindings } from './examine-servers.js';
import { examineDatabase, examineKeys, examineTemporal } from './examine-services.js';
import { findingsOf, type Finding } from './finding.js';

/** Looks at everything that a plan needs, from this machine. It changes nothing, and calls no tool. */
export async function examine(inspection: Inspection): Promise<Finding[]> {
  const { configFile, dataDir, tenant = 'default', taskQueues } = inspection;
  const { ok, warning, failed } = findingsOf('configuration');
  const env = serviceEnv(inspection.env, dataDir);
  const [programs, { finding, database }] = await Promise.all([examinePrograms(env, dataDir), examineDatabase(env)]);
  const machine = [programs, ...examineKeys(env, dataDir), finding];

  const examineConfigured = async (config: Config, registry: Registry): Promise<Finding[]> => {
    registry.admit(taskQueues);
    const isWorkerOnly = taskQueues.length > 0;
    const [host = hostQueueIn(dataDir)] = await registry.servedHosts();
    const [unknown, temporal, kafka, servers, capsules] = await Promise.all([
      database ? unknownNames(config, database) : [],
      examineTemporal(env, registry.taskQueues(), isWorkerOnly ? undefined : host),
      examineKafka(config.file.kafka),
      examineServers(config, registry, inspection),
      examineCapsules(config, registry, tenant),
    ]);
    const count = counted(Object.keys(config.file.mcpServers).length, 'server');
    const configuration = [ok(`it loads, and names ${count}`), ...unknown.map((message) => warning(message))];
    return [...configuration, ...machine, ...temporal, ...kafka, ...servers, ...capsules];
  };
  try {
    const config = loadConfig(configFile, env);
    return await withRegistry(config, dataDir, (registry) => examineConfigured(config, registry), { database });
  } catch (error) {
    const faults = messageOf(error).split('\n');
    return [...faults.map((fault) => failed(fault)), ...machine, ...(await examineTemporal(env, []))];
  } finally {
    await database?.destroy();
  }
}

/** Only a service that has run on the folder gives it one. */
function hostQueueIn(dataDir: string): string | undefined {
  return existsSync(join(dataDir, 'host-queue')) ? hostQueue(dataDir) : undefined;
}

/** Only a warning: a server that needs what is missing says so itself. */
async function examinePrograms(env: NodeJS.ProcessEnv, dataDir: string): Promise<Finding> {
  const { ok, warning } = findingsOf('programs');
  const requirements = [...(await embeddedRequirements(dataDir, env)), ...builtInRequirements];
  const found = await Promise.all(requirements.map(locate));
  const titles = requirements.map(({ title }) => title);
  const missing = titles.filter((_, index) => found[index] === undefined);
  return missing.length > 0
    ? warning(`this machine lacks ${listed(missing)}`, 'Run `launchgate setup`.')
    : ok(`this machine has ${listed(titles)}`);
}

async function examineServers(config: Config, registry: Registry, inspection: Inspection): Promise<Finding[]> {
  const surveyed = await survey(registry, inspection);
  return surveyed.flatMap(({ server, tools }) => {
    const definition = registry.definitions().filter(({ name }) => name === server.name);
    const names = tools.map(({ name }) => name);
    return [
      serverFinding(server, own(config.file.mcpServers, server.name) !== undefined),
      ...definition.flatMap((each) => settingsFindings(each, names)),
    ];
  });
}

async function examineCapsules(config: Config, registry: Registry, tenant: string): Promise<Finding[]> {
  const { ok, warning, failed } = findingsOf('capsules');
  const absent = config.capsuleFolders.filter((folder) => !existsSync(folder));
  const files = config.capsuleFolders.flatMap(readFolder).map(({ name }) => name);
  const checked = await checkCapsules(registry, tenant, config, files);
  const sound = checked.filter(({ faults }) => faults.length === 0);
  return [
    ...absent.map((folder) => failed(`the folder ${folder} does not exist`, 'Make it, or take it out of "capsules".')),
    ...checked.flatMap(({ source, faults, warnings, unchecked }) => [
      ...faults.map((fault) => failed(formatFault(fault))),
      ...warnings.map((fault) => warning(formatFault(fault))),
      ...unchecked.map((reason) => warning(`${source.name}: some tools were not checked: ${reason}`)),
    ]),
    ...(sound.length > 0 ? [ok(`${counted(sound.length, 'capsule')} of your own without a fault`)] : []),
  ];
}
