import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { SecretMask } from '../../secrets/secret-mask.js';
import type { Audits } from '../audits.js';
import { fitToStore, MOST_FINDINGS } from '../fit-to-store.js';
import { scanResult, ScanResult } from '../scan-result.js';
import { notRun } from '../security/run-scanner.js';
import { scannersFor } from '../security/scanners.js';
import { ScannerName } from '../settings.js';
import { Category, CommitId, RepoPath, Severity } from '../shapes.js';
import { saveScan } from '../store/save-scan.js';

const Reported = z.strictObject({
  rule: z.string().min(1).max(200),
  severity: Severity,
  category: Category.exclude(['history']),
  title: z.string().min(1).max(2000).describe("Never a secret's value: a plan keeps its arguments"),
  file: z.string().min(1).max(4096).nullable().default(null),
  line: z.int32().min(1).nullable().default(null),
});

export const saveScanResults = defineTool({
  name: 'save_scan_results',
  title: 'Save the results of a scan',
  description: 'Saves all that a scanner found elsewhere. Its earlier findings that are not among them count as fixed.',
  effect: 'write',
  input: z.object({
    repo_path: RepoPath,
    session_id: z.uuid().optional(),
    scanner: ScannerName,
    commit: CommitId.optional(),
    findings: z.array(Reported).max(MOST_FINDINGS),
  }),
  output: ScanResult,
  run: async ({ repo_path, session_id: sessionId, scanner, commit = null, findings }, audits: Audits, call) => {
    await audits.checkSession(sessionId, call);
    const repository = await audits.repositories.register((await audits.open(repo_path)).path);
    const reported = { name: scanner, status: 'ran' as const, detail: null, observations: findings, unread: [] };
    // It becomes the last scan, and must not pass for a whole audit.
    const others = ['history', ...scannersFor(audits.settings).map(({ name }) => name)].filter(
      (name) => name !== scanner,
    );
    const results = [
      await fitToStore(reported, new SecretMask()),
      ...others.map((name) => notRun(name, `this scan is only ${scanner}'s`)),
    ];
    const key = call.idempotencyKey ?? randomUUID();
    const scan = await saveScan(audits.database, repository, { key, commit, planId: call.planId, sessionId, results });
    return scanResult(audits, repository, scan);
  },
});
