import { mkdir, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { makeDataDir } from '../../src/platform/host/data-dir.js';
import { withLock } from '../../src/platform/host/lock.js';
import type { BuiltInContext } from '../built-in-server.js';
import { commitOf, type Repository } from '../repository/open-repository.js';
import { endLeftovers } from '../operator-command.js';
import { counted } from '../plain-text.js';
import { SecretMask } from '../secrets/secret-mask.js';
import type { ToolCall } from '../tool-call.js';
import { fitToStore } from './fit-to-store.js';
import { behaviourIn, traceOrigins } from './history/behaviour.js';
import { historyFindings } from './history/history-findings.js';
import { readLog } from './history/read-log.js';
import { notRun, runScanner } from './security/run-scanner.js';
import { scannersFor } from './security/scanners.js';
import { takeSnapshot, type Snapshot } from './security/snapshot.js';
import type { Settings } from './settings.js';
import type { Observation, ScannerResult } from './shapes.js';
import type { NewScan } from './store/save-scan.js';

interface Job {
  context: Pick<BuiltInContext, 'dataDir' | 'configFolder'>;
  settings: Settings;
  call: Pick<ToolCall, 'progress' | 'signal'>;
}

/** Reads the checked-out commit and its history. It writes nothing to the repository, and stores nothing. */
export async function examine(
  repository: Repository,
  repositoryId: string,
  job: Job,
): Promise<Pick<NewScan, 'commit' | 'results' | 'behaviourOf'>> {
  const { settings, call } = job;
  const commit = await commitOf(repository, 'HEAD');
  if (!commit) throw new Error(`${repository.path} has no commit yet. An audit reads what is committed.`);
  const isExcluded = (await import('picomatch')).default(settings.exclude, { dot: true });
  const reading = { keeps: (path: string) => !isExcluded(path), signal: call.signal };
  const mask = new SecretMask();

  call.progress('Reading the history');
  const commits = await readLog(repository, commit, { ...reading, most: settings.max_commits });
  const { files, security } = await withScratch(job.context.dataDir, repositoryId, async (scratch) => {
    const snapshot = await takeSnapshot(repository, commit, join(scratch, 'files'), reading);
    return { files: snapshot.files, security: await scanSecurity(snapshot, scratch, mask, job) };
  });
  call.signal.throwIfAborted();

  const history: ScannerResult = {
    name: 'history',
    status: 'ran',
    detail: `${commits.length === settings.max_commits ? 'the newest ' : ''}${counted(commits.length, 'commit')}`,
    observations: historyFindings(commits, files),
    unread: [],
  };
  await traceOrigins(
    repository,
    commit,
    commits,
    security.flatMap(({ observations }) => observations),
  );
  const results: ScannerResult[] = [];
  for (const result of [history, ...security]) results.push(await fitToStore(result, mask));
  return { commit, results, behaviourOf: behaviourIn(commits) };
}

async function scanSecurity(snapshot: Snapshot, scratch: string, mask: SecretMask, job: Job): Promise<ScannerResult[]> {
  const { context, settings, call } = job;
  const results: ScannerResult[] = [];
  const secretPlaces = new Set<string>();
  const placeOf = ({ file, line }: Observation): string => `${line}:${file}`;
  for (const scanner of scannersFor(settings)) {
    const { name } = scanner;
    if (settings.skip.some((skipped) => skipped === name)) {
      results.push(notRun(name, 'the operator has it skipped'));
      continue;
    }
    call.progress(`Running ${name}`);
    const result = await runScanner(scanner, snapshot, mask, {
      configFolder: context.configFolder,
      cwd: join(scratch, 'scanners', name),
      env: settings.scanner_env[name],
      log: join(scratch, 'log'),
      signal: call.signal,
    });
    // One secret is one finding, however many scanners see it.
    const observations = result.observations.filter(
      (each) => each.category !== 'secret' || !secretPlaces.has(placeOf(each)),
    );
    if (name === 'secrets') for (const each of observations) secretPlaces.add(placeOf(each));
    results.push({ ...result, observations });
  }
  return results;
}

/** A private folder for one repository's scan. What a killed scan left in it goes with the next. */
async function withScratch<T>(dataDir: string, name: string, work: (folder: string) => Promise<T>): Promise<T> {
  await makeDataDir(dataDir);
  await mkdir(join(dataDir, 'scans'), { recursive: true, mode: 0o700 });
  const folder = join(await realpath(dataDir), 'scans', name);
  return withLock(`${folder}.lock`, async () => {
    await endLeftovers(join(folder, 'log'));
    await rm(folder, { recursive: true, force: true });
    try {
      return await work(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}
