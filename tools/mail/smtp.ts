import { Readable } from 'node:stream';
import type SMTPConnection from 'nodemailer/lib/smtp-connection';
import { AnswerLost, NeverSent } from '../call-failures.js';
import type { MailSettings } from './settings.js';

type SmtpError = Error & { code?: string; responseCode?: number; command?: string };
type Done<T> = (error?: Error | null, value?: T) => void;

export interface Delivery {
  accepted: string[];
  rejected: string[];
}

/** Connects and logs in, and sends nothing. */
export function greet(settings: MailSettings, signal: AbortSignal): Promise<void> {
  return inSession<undefined>(settings, signal, (_, done) => done());
}

/** Hands one message to the server. It throws `AnswerLost` if the server may have taken it without saying so. */
export async function deliver(
  settings: MailSettings,
  to: string[],
  message: Buffer,
  signal: AbortSignal,
): Promise<Delivery> {
  const progress = { hasBegun: false };
  // The client reads it only once the server has accepted DATA.
  const body = new Readable({
    read() {
      progress.hasBegun = true;
      this.push(message);
      this.push(null);
    },
  });
  try {
    return await inSession<Delivery>(settings, signal, (connection, done) =>
      connection.send({ from: settings.from.address, to }, body, done),
    );
  } catch (failure) {
    const { message, command } = failure as SmtpError;
    if (progress.hasBegun && command !== 'DATA')
      throw new AnswerLost(`the mail server got the message, and did not say whether it took it: ${message}`);
    throw mayPass(failure as SmtpError) ? new NeverSent(message) : failure;
  }
}

function mayPass({ responseCode, code = '' }: SmtpError): boolean {
  return responseCode ? responseCode < 500 : ['ECONNECTION', 'ESOCKET', 'ETIMEDOUT', 'EDNS'].includes(code);
}

async function inSession<T>(
  { host, port, tls, username, password }: MailSettings,
  signal: AbortSignal,
  work: (connection: SMTPConnection, done: Done<T>) => void,
): Promise<T> {
  const { default: Connection } = await import('nodemailer/lib/smtp-connection');
  signal.throwIfAborted();
  const connection = new Connection({
    host,
    port,
    secure: tls === 'implicit',
    requireTLS: tls === 'starttls',
    ignoreTLS: tls === 'none',
    connectionTimeout: 15_000,
  });
  const over = new AbortController();
  try {
    const value = await new Promise<T>((resolve, reject) => {
      const done: Done<T> = (error, value) => (error ? reject(error) : resolve(value as T));
      const then = (next: () => void) => (error?: Error | null) => (error ? reject(error) : next());
      const begin = (): void => work(connection, done);
      const logIn = (): void => connection.login({ user: username, pass: password }, then(begin));
      connection.on('error', reject);
      signal.addEventListener('abort', () => reject(new Error('the caller stopped waiting')), { signal: over.signal });
      connection.connect(then(username === undefined ? begin : logIn));
    });
    connection.quit();
    return value;
  } catch (error) {
    connection.close();
    throw Object.assign(error as Error, { message: `${host}:${port}: ${(error as Error).message}` });
  } finally {
    over.abort();
  }
}
