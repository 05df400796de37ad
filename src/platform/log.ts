import { pino, stdTimeFunctions, type Logger } from 'pino';
import { messageOf } from '../domain/refusal.js';

export type { Logger };

/** A database error carries its query's parameters, so only the message and the stack are kept. */
function plainError(error: unknown): object {
  return { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined };
}

/** JSON lines on standard output. */
export function createLogger(env: NodeJS.ProcessEnv): Logger {
  return pino({
    level: env.LAUNCHGATE_LOG_LEVEL || 'info',
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: plainError },
  });
}
