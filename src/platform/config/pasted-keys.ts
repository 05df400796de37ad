import { z } from 'zod';
import { mapValues } from '../../domain/json.js';

// What Claude Desktop, Claude Code, Cursor, VS Code, Cline and Windsurf write in a server's entry, beside our own keys.

export const TYPES = {
  stdio: 'stdio',
  http: 'http',
  'streamable-http': 'http',
  streamableHttp: 'http',
  sse: 'sse',
  ws: 'websocket',
  websocket: 'websocket',
} as const;
export const TypeName = z.enum(Object.keys(TYPES) as (keyof typeof TYPES)[]);

const APPROVAL = 'only a policy approves a plan; see "unattended" under "tools"';
const EDITOR = 'it is for the editor';

/** Harmless to leave in, and why each does nothing here. */
export const IGNORED_KEYS = {
  autoApprove: APPROVAL,
  alwaysAllow: APPROVAL,
  timeout: 'each step has its own "timeout"',
  alwaysLoad: 'every tool is always listed',
  dev: EDITOR,
  gallery: EDITOR,
  version: EDITOR,
};

/** A key that is a fault, with what to write instead. */
export const refusedKey = (cure: string): z.ZodOptional<z.ZodNever> => z.never({ error: cure }).optional();

export const BROWSER_SIGN_IN =
  'these settings are for signing in with a browser, which a service cannot do; give "oauth" a "token_url", "client_id" and "client_secret", or send a token in "headers"';

export const PASTED_KEYS = {
  serverUrl: z.string().optional(),
  transportType: TypeName.optional(),
  disabledTools: z.array(z.string()).default([]),
  envFile: z.string().optional(),
  ...(mapValues(IGNORED_KEYS, () => z.unknown().optional()) as Record<
    keyof typeof IGNORED_KEYS,
    z.ZodOptional<z.ZodUnknown>
  >),
  auth: refusedKey(BROWSER_SIGN_IN),
  headersHelper: refusedKey('is not run; have it write the token to a file, and put ${file:path} in "headers"'),
  sandboxEnabled: z
    .literal(false, { error: 'Launchgate has no sandbox; start the server in a container, and remove this key' })
    .optional(),
};
