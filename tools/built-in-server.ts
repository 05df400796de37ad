import type { McpServer } from '@modelcontextprotocol/server';
import type { Logger } from 'pino';
import type { MemoryStore } from './memory/store.js';

export interface BuiltInContext {
  /** Absolute. A server keeps its files in a folder of its own below it. */
  dataDir: string;
  log: Logger;
  /** Absent where tools are only listed. */
  memory?: MemoryStore;
}

/** An MCP server that ships with Launchgate. The core reaches its tools only through MCP. */
export interface BuiltInServer {
  name: string;
  /** A fresh MCP server for one connection. Cheap, and free of side effects: the API lists tools with it. */
  createServer(): McpServer;
  /** Why its tools cannot work on this machine, with the cure. Shown before approval. */
  unavailable?(): Promise<string | undefined>;
  /** Called once in a process that runs steps, to bring back what the server keeps running. */
  start?(): Promise<void>;
  stop?(): Promise<void>;
}
