import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import type { Audits } from '../audits.js';
import { examine } from '../examine.js';
import { scanResult, ScanResult } from '../scan-result.js';
import { RepoPath } from '../shapes.js';
import { scansOf } from '../store/read.js';
import { saveScan } from '../store/save-scan.js';
import { Tone } from '../voice.js';

export const scanRepository = defineTool({
  name: 'scan_repository',
  title: 'Scan a repository',
  description: "Looks for patterns in a git repository's history and for security faults in its files, and saves them.",
  effect: 'write',
  input: z.object({ repo_path: RepoPath, session_id: z.uuid().optional(), tone: Tone.optional() }),
  output: ScanResult,
  run: async ({ repo_path, session_id: sessionId, tone }, audits: Audits, call) => {
    const { context, settings, database } = audits;
    await audits.checkSession(sessionId, call);
    const opened = await audits.open(repo_path);
    const repository = await audits.repositories.register(opened.path);
    const key = call.idempotencyKey ?? randomUUID();
    let [scan] = await scansOf(database, repository.id, { key });
    if (!scan) {
      const seen = await examine(opened, repository.id, { context, settings, call });
      scan = await saveScan(database, repository, { ...seen, key, planId: call.planId, sessionId });
    }
    return scanResult(audits, repository, scan, { tone });
  },
});
