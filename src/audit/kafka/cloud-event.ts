import type { PlanEvent } from '../../domain/chain.js';
import type { KafkaConfig } from '../../platform/config/kafka.js';

export interface KafkaRecord {
  key: string;
  headers: Record<string, string>;
  value: string;
}

export interface PlanAudience {
  tenant: string;
  /** Null where everyone in the tenant may read the plan. */
  readers: readonly string[] | null;
}

type Format = Pick<KafkaConfig, 'restricted_plans' | 'content_mode' | 'max_message_bytes'>;

/** Fields of `data` that only Launchgate chooses. */
const PROGRESS = ['revision', 'run', 'status'];
/** More than Kafka's framing adds to a record and its headers, and to a batch of one. */
const FRAMING_BYTES = 200;

/** One event, as the Kafka binding of CloudEvents 1.0 says. No event is left out, but its details may be. */
export function recordOf(event: PlanEvent, { tenant, readers }: PlanAudience, format: Format): KafkaRecord {
  const { id, plan_id, seq, type, at, trace_id } = event;
  const encode = (data: object, withheld?: 'restricted' | 'too_large'): KafkaRecord => {
    const attributes = {
      specversion: '1.0',
      id,
      source: `/v1/projects/${plan_id}`,
      type: `launchgate.${type}`,
      time: at,
      partitionkey: plan_id,
      // The extension orders by text.
      sequence: String(seq).padStart(10, '0'),
      tenant,
      ...(withheld && { withheld }),
    };
    return { key: plan_id, ...CONTENT_MODES[format.content_mode](attributes, data) };
  };
  const only = (fields: string[]): object =>
    Object.fromEntries(Object.entries(event.data).filter(([field]) => fields.includes(field)));

  // The hashes stay behind too: with them, a guess at what was withheld could be checked.
  if (readers !== null && format.restricted_plans === 'withhold')
    return encode({ id, plan_id, seq, type, at, trace_id, data: only(PROGRESS) }, 'restricted');
  const whole = encode(event);
  // A record that the broker will never take would hold up its plan for good.
  if (bytesOf(whole) <= format.max_message_bytes) return whole;
  return encode({ ...event, data: only([...PROGRESS, 'step_id']) }, 'too_large');
}

const CONTENT_MODES = {
  binary: (attributes: Record<string, string>, data: object) => ({
    headers: {
      ...Object.fromEntries(Object.entries(attributes).map(([name, value]) => [`ce_${name}`, value])),
      'content-type': 'application/json',
    },
    value: JSON.stringify(data),
  }),
  structured: (attributes: Record<string, string>, data: object) => ({
    headers: { 'content-type': 'application/cloudevents+json; charset=UTF-8' },
    value: JSON.stringify({ ...attributes, datacontenttype: 'application/json', data }),
  }),
};

/** In order. The broker's limit is on all that one request holds for a partition, not on each record. */
export function inRequests(records: readonly KafkaRecord[], mostBytes: number): KafkaRecord[][] {
  const requests: KafkaRecord[][] = [];
  let room = 0;
  for (const record of records) {
    const bytes = bytesOf(record);
    if (bytes > room) {
      requests.push([]);
      room = mostBytes;
    }
    requests.at(-1)?.push(record);
    room -= bytes;
  }
  return requests;
}

function bytesOf({ key, headers, value }: KafkaRecord): number {
  return [key, value, ...Object.entries(headers).flat()].reduce(
    (sum, text) => sum + Buffer.byteLength(text),
    FRAMING_BYTES,
  );
}
