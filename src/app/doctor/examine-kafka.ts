import { messageOf } from '../../domain/refusal.js';
import { counted } from '../../domain/wording.js';
import type { KafkaConfig } from '../../platform/config/kafka.js';
import { findingsOf, type Finding } from './finding.js';

const PATIENCE_MS = 15_000;

/** It writes nothing, so it cannot tell whether writing is allowed. */
export async function examineKafka(config: KafkaConfig | undefined): Promise<Finding[]> {
  if (!config) return [];
  const { ok, warning, failed } = findingsOf('kafka');
  const { Topic } = await import('../../audit/kafka/topic.js');
  const topic = new Topic(config);
  const named = `the topic "${config.topic}"`;
  const reached = await topic.describe(AbortSignal.timeout(PATIENCE_MS)).then(
    ({ partitions, replicas }) =>
      ok(`${named} has ${counted(partitions, 'partition')}, with ${counted(replicas, 'replica')} of each`),
    (error: unknown) =>
      failed(
        `${named} cannot be used, so events wait in Postgres: ${messageOf(error)}`,
        'Check "brokers", "tls" and "sasl", and that the topic exists: Launchgate does not create it.',
      ),
  );
  await topic.stop();
  const isExposed = config.sasl?.mechanism === 'PLAIN' && !config.tls;
  return [reached, ...(isExposed ? [warning('the password crosses the network as plain text', 'Set "tls".')] : [])];
}
