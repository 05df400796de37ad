import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { serverWith } from '../define-tool.js';
import { gitRequirement } from '../git/requirement.js';
import { missingPrograms } from '../missing-programs.js';
import { Audits } from './audits.js';
import { resources } from './resources.js';
import { Settings } from './settings.js';
import { flagBehavioralPattern } from './tools/flag-behavioral-pattern.js';
import { generateFixPrompt } from './tools/generate-fix-prompt.js';
import { locateRepository } from './tools/locate-repository.js';
import { queryFindings, queryRecurringIssues } from './tools/query-findings.js';
import { saveScanResults } from './tools/save-scan-results.js';
import { scanRepository } from './tools/scan-repository.js';
import { startSession } from './tools/start-session.js';
import { submitDiscoveryAnswers } from './tools/submit-discovery-answers.js';

const TOOLS = [
  ...[locateRepository, startSession, submitDiscoveryAnswers, scanRepository, saveScanResults],
  ...[queryFindings, queryRecurringIssues, generateFixPrompt, flagBehavioralPattern],
];

export function repoAuditServer(context: BuiltInContext): BuiltInServer<Settings> {
  return {
    name: 'repo_audit',
    description: "Scans a git repository's history and files, and keeps its findings from scan to scan.",
    settings: Settings,
    credentials: ['scanner_env'],
    unattended: ['query_findings', 'query_recurring_issues', 'generate_fix_prompt', 'flag_behavioral_pattern'],
    createServer: (settings) =>
      serverWith('repo_audit', [...TOOLS, ...resources], (tenant) => new Audits(tenant, context, settings)),
    unavailable: () => missingPrograms([gitRequirement]),
  };
}
