import type { McpServer } from '@modelcontextprotocol/server';
import type { ConnectionOptions } from '@temporalio/client';
import type { Logger } from 'pino';
import type { z } from 'zod';
import type { AuditTrail } from './audit-trail.js';
import type { MemoryStore } from './memory/store.js';
import type { LanguageModel } from './model/language-model.js';
import type { SessionStore } from './session-store.js';
import type { ToolDatabase } from './tool-database.js';

export interface BuiltInContext {
  /** Absolute. A server keeps its files in a folder of its own below it. */
  dataDir: string;
  /** Where relative paths in a server's settings start. */
  configFolder: string;
  /** The absolute folders in which repository tools may work for this tenant. */
  repositoriesOf(tenant: string): readonly string[];
  log: Logger;
  /** Absent where tools are only listed. */
  database?: ToolDatabase;
  memory?: MemoryStore;
  /** Absent where no `llm` is configured. */
  model?: LanguageModel;
  sessions?: SessionStore;
  trail?: AuditTrail;
  /** The Temporal that runs this service's plans. */
  temporal?: {
    address: string;
    namespace: string;
    access: Pick<ConnectionOptions, 'apiKey' | 'tls' | 'metadata'>;
    taskQueue: string;
  };
}

/** An MCP server that ships with Launchgate. The core reaches its tools only through MCP. */
export interface BuiltInServer<Settings = unknown> {
  name: string;
  /** One sentence, shown in lists of servers unless the operator gives another. */
  description: string;
  /**
   * What an operator writes under `settings`, checked on each connection with its variables filled in.
   * A server that cannot do without them exists only where `mcpServers` names it.
   */
  settings?: z.ZodType<Settings>;
  /** The keys of `settings` that hold credentials. They are masked in errors; every other key is pinned by an approval. */
  credentials?: readonly string[];
  /** Those of `credentials` that are maps with plain values too, such as headers. Results lose only what a name marks. */
  mixed?: readonly string[];
  /** Globs of its tools that may run with no person, unless the operator says otherwise. */
  unattended?: readonly string[];
  /** It keeps files or processes on its machine, so its steps belong on one worker's task queue. */
  keepsHostState?: boolean;
  /** A fresh MCP server for one connection. Cheap, and free of side effects: the API lists tools with it. */
  createServer(settings: Settings): McpServer;
  /** Why its tools cannot work on this machine, with the cure. Shown before approval. */
  unavailable?(settings: Settings): Promise<string | undefined>;
  /** Called once in a process that runs steps, to bring back what the server keeps running. */
  start?(): Promise<void>;
  stop?(): Promise<void>;
}
