import { devNull } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { OperatorCommand } from '../../operator-command.js';
import type { Settings } from '../settings.js';
import type { Category, Observation } from '../shapes.js';
import { readJson, readSarif } from './read-report.js';

export interface Report {
  observations: Observation[];
  unread?: string[];
  /** The values that it found, to be kept out of what is stored. */
  secrets?: string[];
}

/** A command over the folder `{path}`, whose report is its output, or the file `{report}`. */
export interface Scanner extends OperatorCommand {
  name: string;
  /** Those with which it has run to its end. */
  exit_codes: number[];
  /** What it says when it has no database. */
  noDatabase?: RegExp;
  read(report: string, folder: string): Report;
}

const BUILT_IN = fileURLToPath(new URL('built-in-scanner.js', import.meta.url));
const TIMEOUT_S = 600;

const builtIn = (name: string): Scanner => ({
  name,
  command: process.execPath,
  args: [BUILT_IN, name, '{path}'],
  timeout_s: TIMEOUT_S,
  exit_codes: [0],
  read: (report) => JSON.parse(report) as Report,
});

const sarif = (category?: Category): Pick<Scanner, 'read' | 'timeout_s'> => ({
  timeout_s: TIMEOUT_S,
  read: (report, folder) => ({ observations: readSarif(report, { folder, category }) }),
});

const TRIVY = ['fs', '--format=sarif', '--quiet', '--offline-scan', '--skip-version-check', '--disable-telemetry'];
/** Not Terraform: trivy would fetch the modules that the repository names. */
const TRIVY_CONFIG = [
  '--scanners=misconfig,secret',
  '--misconfig-scanners=dockerfile,kubernetes,cloudformation,azure-arm',
];
const OSV = ['scan', 'source', '--recursive', '--format=sarif', '--no-ignore', '--allow-no-lockfiles', '--offline'];

export function scannersFor({ download_databases: downloads, scanners }: Settings): Scanner[] {
  const trivy = [...TRIVY, ...(downloads ? [] : ['--skip-db-update', '--skip-java-db-update', '--skip-check-update'])];
  const osv = [
    ...OSV,
    '--no-call-analysis=all',
    `--config=${devNull}`,
    ...(downloads ? ['--download-offline-databases'] : []),
  ];
  return [
    builtIn('secrets'),
    builtIn('risky_code'),
    {
      name: 'trivy_config',
      command: 'trivy',
      args: [...trivy, ...TRIVY_CONFIG, '{path}'],
      exit_codes: [0],
      ...sarif(),
    },
    {
      name: 'trivy_dependencies',
      command: 'trivy',
      args: [...trivy, '--scanners=vuln', '{path}'],
      exit_codes: [0],
      noDatabase: /DB error/,
      ...sarif('dependency'),
    },
    {
      name: 'osv_scanner',
      command: 'osv-scanner',
      args: [...osv, '{path}'],
      exit_codes: [0, 1],
      noDatabase: /could not load db/,
      ...sarif('dependency'),
    },
    ...Object.entries(scanners).map(([name, { format, fields, category, ...command }]): Scanner => {
      const json: Scanner['read'] = (report, folder) => ({
        observations: readJson(report, fields, { folder, category }),
      });
      return { ...command, name, read: format === 'json' ? json : sarif(category).read };
    }),
  ];
}
