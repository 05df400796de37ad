import { z } from 'zod';
import { OperatorCommand, Variables } from '../operator-command.js';
import { Fields } from './security/read-report.js';
import { Category, Name } from './shapes.js';
import { Tone } from './voice.js';

export const FOUND_IF_INSTALLED = ['trivy_config', 'trivy_dependencies', 'osv_scanner'] as const;
const TAKEN: string[] = ['history', 'secrets', 'risky_code', ...FOUND_IF_INSTALLED];

export const ScannerName = Name.refine((name) => !TAKEN.includes(name), 'a built-in scanner has that name');

const Scanner = OperatorCommand.extend({
  format: z.enum(['sarif', 'json']).default('sarif'),
  fields: Fields.prefault({}),
  category: Category.exclude(['history']).optional(),
  exit_codes: z.array(z.int()).min(1).default([0]),
});

export const Settings = z.strictObject({
  tone: Tone.default('auto'),
  exclude: z.array(z.string().min(1)).default([]),
  max_commits: z.int().min(1).max(200_000).default(20_000),
  skip: z.array(z.enum(FOUND_IF_INSTALLED)).default([]),
  download_databases: z.boolean().default(false),
  scanners: z.record(ScannerName, Scanner).default({}),
  scanner_env: z.record(Name, Variables).default({}),
});
export type Settings = z.infer<typeof Settings>;
