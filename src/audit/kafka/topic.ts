import { once } from 'node:events';
import { isIP } from 'node:net';
import { compatibilityPartitioner, ProduceAcks, Producer, stringSerializers } from '@platformatic/kafka';
import { messageOf } from '../../domain/refusal.js';
import type { KafkaConfig } from '../../platform/config/kafka.js';
import { within } from '../../platform/timers.js';
import type { KafkaRecord } from './cloud-event.js';

type Client = Producer<string, string, string, string>;

const CLOSING_MS = 1000;

/** The configured topic. It connects when it is first used, and anew after any failure. It never tries twice. */
export class Topic {
  private client?: Client;

  constructor(private readonly config: KafkaConfig) {}

  /** Resolves once every in-sync replica has the records. */
  async append(records: readonly KafkaRecord[], signal: AbortSignal): Promise<void> {
    const messages = records.map((record) => ({ ...record, topic: this.config.topic }));
    await this.use(signal, (client) => client.send({ messages, acks: ProduceAcks.ALL }));
  }

  /** Also connects to each broker that leads a partition, at the address that the cluster gives for it. */
  describe(signal: AbortSignal): Promise<{ partitions: number; replicas: number }> {
    const { topic } = this.config;
    return this.use(signal, async (client) => {
      const { partitions = [] } = (await client.metadata({ topics: [topic] })).topics.get(topic) ?? {};
      await client.connectToBrokers([...new Set(partitions.map(({ leader }) => leader))]);
      return {
        partitions: partitions.length,
        replicas: Math.min(...partitions.map(({ replicas }) => replicas.length)),
      };
    });
  }

  async stop(): Promise<void> {
    const closed = this.client?.close().catch(() => undefined);
    this.client = undefined;
    if (closed) await within(CLOSING_MS, closed);
  }

  private async use<T>(signal: AbortSignal, work: (client: Client) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const done = new AbortController();
    const aborted = once(signal, 'abort', { signal: done.signal }).then(() => Promise.reject(signal.reason as Error));
    try {
      return await Promise.race([work((this.client ??= clientOf(this.config))), aborted]);
    } catch (cause) {
      await this.stop();
      throw new Error([...new Set(reasonsOf(cause))].join('; '), { cause });
    } finally {
      done.abort();
    }
  }
}

function clientOf({ brokers, tls, sasl }: KafkaConfig): Client {
  // A broker that is silent must not always be the one that is asked first.
  const first = Math.floor(Math.random() * brokers.length);
  const client = new Producer({
    clientId: 'launchgate',
    bootstrapBrokers: [...brokers.slice(first), ...brokers.slice(0, first)],
    tls,
    tlsServerName: brokers.every(({ host }) => !isIP(host)),
    sasl,
    serializers: stringSerializers,
    // Java's. The client's own default puts half the keys elsewhere, unless the partitions are a power of two.
    partitioner: compatibilityPartitioner,
    // The outbox tries again, from the first event that is in doubt.
    retries: 0,
    repeatOnStaleMetadata: false,
    autocreateTopics: false,
    metadataMaxAge: 60_000,
  });
  // A connection that is reset while it signs in reports two errors, and the client listens only for the first.
  for (const event of ['client:broker:connect', 'client:broker:failed'] as const)
    client.on(event, ({ connection }) => connection.on('error', () => undefined));
  return client;
}

/** The client wraps what went wrong in several layers, of which only the innermost say anything. */
function reasonsOf(error: unknown): string[] {
  if (error instanceof AggregateError) return (error.errors as unknown[]).filter(Boolean).flatMap(reasonsOf);
  return error instanceof Error && error.cause ? reasonsOf(error.cause) : [messageOf(error).trim().replace(/\.$/, '')];
}
