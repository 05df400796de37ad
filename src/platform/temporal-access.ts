import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { TLSConfig } from '@temporalio/client';
import { messageOf } from '../domain/refusal.js';

const HEADER_PREFIX = 'TEMPORAL_GRPC_META_';
const SWITCH = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

/** How to be let in. With an address, it is the options of any connection, a client's or a worker's. */
export interface TemporalAccess {
  apiKey?: string;
  tls: TLSConfig | boolean;
  metadata: Record<string, string>;
}

/** Reads the variables that Temporal's own CLI and SDKs read. An empty one counts as unset. */
export function temporalAccessOf(env: NodeJS.ProcessEnv): TemporalAccess {
  const apiKey = env.TEMPORAL_API_KEY?.trim() || undefined;
  if (apiKey && !/^[!-~]+$/.test(apiKey))
    throw new Error('TEMPORAL_API_KEY must be the key alone, on one line and without "Bearer".');
  const headers = Object.entries(env).flatMap(([name, value]): [string, string][] =>
    name.startsWith(HEADER_PREFIX) && value?.trim()
      ? [[name.slice(HEADER_PREFIX.length).toLowerCase().replaceAll('_', '-'), value.trim()]]
      : [],
  );
  return { apiKey, tls: tlsOf(env, apiKey !== undefined), metadata: Object.fromEntries(headers) };
}

/** The environment for a Temporal that `dev` started: what is meant for another one is not sent to it. */
export function withoutTemporalSettings(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isSetting = (name: string): boolean => /^TEMPORAL_(NAMESPACE$|API_KEY$|TLS(_|$)|GRPC_META_)/.test(name);
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isSetting(name)));
}

/** What to look at when a connection fails. The clients' own errors seldom tell a wrong port from a wrong certificate. */
export function connectionAdvice({ tls, apiKey }: TemporalAccess): string {
  if (!tls) return 'Check TEMPORAL_ADDRESS, and set TEMPORAL_TLS=true if that server wants TLS.';
  const credentials = apiKey ? 'TEMPORAL_API_KEY' : 'whether it wants a TEMPORAL_API_KEY';
  return `Check TEMPORAL_ADDRESS, ${credentials}, and the TEMPORAL_TLS settings: TLS is on.`;
}

function tlsOf(env: NodeJS.ProcessEnv, hasApiKey: boolean): TemporalAccess['tls'] {
  if (switchIn(env, 'TEMPORAL_TLS_DISABLE_HOST_VERIFICATION')) {
    throw new Error(
      'TEMPORAL_TLS_DISABLE_HOST_VERIFICATION is not supported. Set TEMPORAL_TLS_SERVER_CA_CERT_PATH and TEMPORAL_TLS_SERVER_NAME instead.',
    );
  }
  const isOn = switchIn(env, 'TEMPORAL_TLS');
  if (isOn === false) return false;

  const asCertificate = (pem: Buffer): X509Certificate => new X509Certificate(pem);
  const ca = pemIn(env, 'TEMPORAL_TLS_SERVER_CA_CERT', 'a certificate', asCertificate);
  const cert = pemIn(env, 'TEMPORAL_TLS_CLIENT_CERT', 'a certificate', asCertificate);
  const key = pemIn(env, 'TEMPORAL_TLS_CLIENT_KEY', 'a private key with no passphrase', createPrivateKey);
  const serverNameOverride = env.TEMPORAL_TLS_SERVER_NAME?.trim() || undefined;
  if (!cert !== !key)
    throw new Error('Set TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH (or their _DATA) together.');
  if (cert && key && !cert.parsed.checkPrivateKey(key.parsed))
    throw new Error(`${key.variable} is not the key of the certificate in ${cert.variable}.`);
  if (!ca && !cert && !serverNameOverride) return isOn ?? hasApiKey;
  return {
    serverRootCACertificate: ca?.pem,
    clientCertPair: cert && key && { crt: cert.pem, key: key.pem },
    serverNameOverride,
  };
}

/** Anything but the known words is refused, so that a slip cannot turn TLS off. */
function switchIn(env: NodeJS.ProcessEnv, name: string): boolean | undefined {
  const text = env[name]?.trim().toLowerCase();
  if (text && !SWITCH.has(text)) throw new Error(`${name} must be true or false, and is "${env[name]}".`);
  return SWITCH.get(text ?? '');
}

function pemIn<Parsed>(
  env: NodeJS.ProcessEnv,
  name: string,
  what: string,
  parse: (pem: Buffer) => Parsed,
): { variable: string; pem: Buffer; parsed: Parsed } | undefined {
  const [path, data] = [env[`${name}_PATH`]?.trim(), env[`${name}_DATA`]?.trim()];
  if (path && data) throw new Error(`Set ${name}_PATH or ${name}_DATA, not both.`);
  if (!path && !data) return undefined;
  const variable = path ? `${name}_PATH` : `${name}_DATA`;
  try {
    const text = path ? readFileSync(path, 'utf8') : (data ?? '');
    // An editor may add a byte order mark, and a file of variables may hold line breaks as \n.
    const pem = Buffer.from(`${text.replaceAll(/\\n|\r\n/g, '\n').trim()}\n`);
    if (!pem.includes('-----BEGIN')) throw new Error('it has no BEGIN line');
    return { variable, pem, parsed: parse(pem) };
  } catch (cause) {
    throw new Error(`${variable} must give ${what}, as PEM: ${messageOf(cause)}`, { cause });
  }
}
