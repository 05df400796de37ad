import { createPrivateKey, X509Certificate } from 'node:crypto';
import { z } from 'zod';
import { EVENT_TYPES, eventTypesLike } from '../../domain/event-types.js';
import { closed } from '../../domain/faults.js';
import { suggestion } from '../../domain/wording.js';

const BROKER = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i;

const Broker = z.string().transform((written, context) => {
  const [, ipv6, name, port = '9092'] = BROKER.exec(written.trim()) ?? [];
  const host = ipv6 ?? name;
  if (host && Number(port) >= 1 && Number(port) <= 65_535) return { host, port: Number(port) };
  const hint = written.includes('://') ? ', with no protocol: "tls" and "sasl" choose that' : '';
  context.addIssue(`must be a host and a port, such as kafka.example.com:9092${hint}`);
  return z.NEVER;
});

const EventGlob = z.string().refine((glob) => eventTypesLike(glob).length > 0, {
  error: ({ input }) => `no event has the type ${JSON.stringify(input)}${suggestion(String(input), EVENT_TYPES)}`,
});

const Certificate = pem('a certificate', (text) => new X509Certificate(text));
const Tls = closed({
  ca: Certificate.optional(),
  cert: Certificate.optional(),
  key: pem('a private key with no passphrase', createPrivateKey).optional(),
}).refine(({ cert, key }) => !cert === !key, { error: 'give both "cert" and "key", or neither' });

const Sasl = closed({
  mechanism: z.preprocess(
    (given) => (typeof given === 'string' ? given.toUpperCase() : given),
    z.enum(['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512']),
  ),
  username: z.string().min(1),
  password: z.string().min(1),
});

export const KafkaConfig = closed({
  brokers: listOf(Broker),
  topic: z
    .string()
    .regex(/^(?!\.\.?$)[\w.-]{1,249}$/, 'must be 1 to 249 letters, digits, dots, hyphens and underscores')
    .default('launchgate.events'),
  tls: z.preprocess((given) => (given === true ? {} : given === false ? undefined : given), Tls.optional()),
  sasl: Sasl.optional(),
  tenants: listOf(z.string().min(1)).optional(),
  events: listOf(EventGlob).optional(),
  restricted_plans: z.enum(['withhold', 'include']).default('withhold'),
  content_mode: z.enum(['binary', 'structured']).default('binary'),
  max_message_bytes: z.int().min(16_384).default(1_000_000),
});
export type KafkaConfig = z.infer<typeof KafkaConfig>;

/** Also as one text with commas, which is how Kafka's own clients, and a variable, give a list. */
function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const split = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);
  return z.preprocess((given) => (typeof given === 'string' ? split(given) : given), z.array(item).min(1));
}

function pem(what: string, parse: (text: string) => unknown): z.ZodString {
  const parses = (text: string): boolean => {
    try {
      return Boolean(parse(text));
    } catch {
      return false;
    }
  };
  return z.string().refine(parses, { error: `must be ${what}, in PEM; \${file:path} reads one from a file` });
}
