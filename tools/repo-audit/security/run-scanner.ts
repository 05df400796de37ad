import { mkdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { unlessMissing } from '../../../src/platform/host/files.js';
import { runOperatorCommand, type Run } from '../../operator-command.js';
import { counted } from '../../plain-text.js';
import type { SecretMask } from '../../secrets/secret-mask.js';
import type { Observation, ScannerResult } from '../shapes.js';
import { anchorOf } from '../signature.js';
import type { Scanner } from './scanners.js';
import { readText, type Snapshot } from './snapshot.js';

const MOST_REPORT_BYTES = 64 * 2 ** 20;

export function notRun(name: string, detail: string): ScannerResult {
  return { name, status: 'not_run', detail, observations: [], unread: [] };
}

/** `cwd` is empty, so no file of the repository is taken for the scanner's configuration. What it prints is not kept. */
export async function runScanner(
  scanner: Scanner,
  snapshot: Snapshot,
  mask: SecretMask,
  run: Pick<Run, 'configFolder' | 'cwd' | 'env' | 'log' | 'signal'>,
): Promise<ScannerResult> {
  await mkdir(run.cwd, { recursive: true });
  const report = join(run.cwd, 'report.json');
  let lacksDatabase = false;
  const { code, summary } = await runOperatorCommand(scanner, {
    ...run,
    values: { path: snapshot.folder, report },
    outputFile: scanner.args.some((arg) => arg.includes('{report}')) ? undefined : report,
    onLines: (lines) => Promise.resolve(void (lacksDatabase ||= scanner.noDatabase?.test(lines) ?? false)),
  });
  if (lacksDatabase) return notRun(scanner.name, 'it has no vulnerability database');
  if (code === null || !scanner.exit_codes.includes(code))
    return notRun(scanner.name, `${basename(scanner.command)} ${summary}`);

  const size = (await unlessMissing(stat(report)))?.size ?? 0;
  if (size > MOST_REPORT_BYTES) return notRun(scanner.name, 'its report is over 64 MiB');
  const text = size === 0 ? '' : new TextDecoder().decode(await readFile(report));
  let read;
  try {
    read = scanner.read(text, snapshot.folder);
  } catch (error) {
    return notRun(scanner.name, (error as Error).message);
  }
  mask.add(read.secrets ?? []);
  await addAnchors(snapshot, read.observations);
  const unread = [...snapshot.unread, ...(read.unread ?? [])];
  const detail = unread.length > 0 ? `${counted(unread.length, 'binary or large file')} not read` : null;
  return { name: scanner.name, status: 'ran', detail, observations: read.observations, unread };
}

async function addAnchors({ folder, files }: Snapshot, observations: Observation[]): Promise<void> {
  let open: { file: string; lines: string[] } | undefined;
  for (const observation of observations.toSorted((a, b) => (a.file ?? '').localeCompare(b.file ?? ''))) {
    const { file, line } = observation;
    if (file === null || line === null || !files.has(file)) continue;
    if (open?.file !== file) open = { file, lines: (await readText(join(folder, file)))?.split('\n') ?? [] };
    observation.anchor = anchorOf(observation, open.lines[line - 1] ?? '');
  }
}
