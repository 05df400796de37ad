import { Command } from 'commander';
import { VERSION } from '../platform/package-root.js';
import { auditCommand } from './audit.js';
import { capsuleCommand } from './capsule.js';
import { devCommand } from './dev.js';
import { mcpCommand } from './mcp.js';
import { migrateCommand } from './migrate.js';
import { receiptCommand } from './receipt.js';
import { apiCommand, workerCommand } from './roles.js';
import { secretsCommand } from './secrets.js';
import { setupCommand } from './setup.js';

const COMMANDS = [
  devCommand,
  setupCommand,
  apiCommand,
  workerCommand,
  migrateCommand,
  mcpCommand,
  capsuleCommand,
  secretsCommand,
  auditCommand,
  receiptCommand,
];

const program = new Command('launchgate')
  .description('Turns a sentence into a reviewed plan of MCP tool calls, and runs the approved plan to its end.')
  .version(VERSION);
for (const command of COMMANDS) program.addCommand(command());

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error && process.env.LAUNCHGATE_LOG_LEVEL !== 'debug' ? error.message : error);
  process.exit(1);
}
