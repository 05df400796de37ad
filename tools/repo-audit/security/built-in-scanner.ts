// node built-in-scanner.js secrets|risky_code FOLDER
// A process of its own, so that a file that stalls a pattern or crashes the parser costs one scan, not the worker.
import { readdir, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { findSecrets } from '../../secrets/find-secrets.js';
import { isSource, isTest } from '../file-kinds.js';
import type { Report } from './scanners.js';
import { readText } from './snapshot.js';

const MOST_BYTES = 2 * 2 ** 20;
const [scanner, folder = '.'] = process.argv.slice(2);
const report: Required<Report> = { observations: [], unread: [], secrets: [] };

async function eachText(
  reads: (file: string) => boolean,
  scan: (file: string, text: string) => unknown,
): Promise<void> {
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const file = relative(folder, path);
    if (!entry.isFile() || !reads(file)) continue;
    const text = (await stat(path)).size > MOST_BYTES ? undefined : await readText(path);
    if (text === undefined) report.unread.push(file);
    else await scan(file, text);
  }
}

async function scanForSecrets(file: string, text: string): Promise<void> {
  for (const { kind, line, values } of await findSecrets(text, file)) {
    const rule = kind.replace(/(?<=[a-z])(?=[A-Z][a-z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
    const title = `A secret is committed: ${rule.replaceAll('_', ' ')}`;
    // An address with a password in a test or a manual is most often an example.
    const isExample = /connection|basic_auth/.test(rule) && (isTest(file) || /\.(md|example|sample)$/.test(file));
    report.observations.push({ rule, severity: isExample ? 'low' : 'critical', category: 'secret', title, file, line });
    report.secrets.push(...values);
  }
}

if (scanner === 'secrets') await eachText(() => true, scanForSecrets);
else {
  const { isParsed, riskyCode } = await import('./risky-code.js');
  await eachText(
    (file) => isParsed(file) && isSource(file),
    (file, text) => report.observations.push(...riskyCode(file, text)),
  );
}
process.stdout.write(JSON.stringify(report));
