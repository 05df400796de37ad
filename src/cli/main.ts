import { Command } from 'commander';
import { VERSION } from '../platform/package-root.js';
import { approveCommand } from './approve.js';
import { auditCommand } from './audit.js';
import { backupCommand, restoreCommand } from './backup.js';
import { capsuleCommand } from './capsule.js';
import { chatCommand } from './chat.js';
import { devCommand } from './dev.js';
import { amendCommand, answerCommand, undoCommand } from './edit.js';
import { downloadCommand, revealCommand } from './fetch.js';
import { holdsCommand } from './holds.js';
import { keysCommand } from './keys.js';
import { listCommand } from './list.js';
import { doctorCommand } from './doctor.js';
import { mcpCommand } from './mcp.js';
import { migrateCommand } from './migrate.js';
import { newCommand } from './new.js';
import { receiptCommand } from './receipt.js';
import { resolveCommand, resumeCommand } from './resolve.js';
import { retentionCommand } from './retention.js';
import { apiCommand, workerCommand } from './roles.js';
import { secretsCommand } from './secrets.js';
import { setupCommand } from './setup.js';
import { toolsCommand } from './tools.js';
import { showCommand } from './show.js';
import { cancelCommand, rejectCommand } from './stop.js';
import { watchCommand } from './watch.js';

const COMMANDS = {
  'Plans:': [newCommand, answerCommand, listCommand, showCommand, approveCommand, rejectCommand, chatCommand],
  'Runs:': [
    watchCommand,
    resolveCommand,
    cancelCommand,
    resumeCommand,
    amendCommand,
    undoCommand,
    downloadCommand,
    revealCommand,
  ],
  'Capsules, tools and agents:': [capsuleCommand, toolsCommand, mcpCommand],
  'The service:': [devCommand, setupCommand, doctorCommand, apiCommand, workerCommand, migrateCommand],
  'Backup and retention:': [backupCommand, restoreCommand, holdsCommand, retentionCommand],
  'Access and audit:': [keysCommand, secretsCommand, auditCommand, receiptCommand],
};

const program = new Command('launchgate')
  .description('Turns a sentence into a reviewed plan of MCP tool calls, and runs the approved plan to its end.')
  .version(VERSION);
for (const [group, commands] of Object.entries(COMMANDS))
  for (const command of commands) program.addCommand(command().helpGroup(group));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error && process.env.LAUNCHGATE_LOG_LEVEL !== 'debug' ? error.message : error);
  process.exit(1);
}
