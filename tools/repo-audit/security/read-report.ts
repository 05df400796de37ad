import { posix } from 'node:path';
import { z } from 'zod';
import type { Category, Observation, Severity } from '../shapes.js';

// What a scanner says of one result may quote the secret that it found. So neither reader takes a snippet or a message,
// and neither fails with any of the report's text.

/** Where a JSON report keeps what, each as a dotted path. */
export const Fields = z.strictObject({
  list: z.string().default('findings'),
  rule: z.string().default('rule'),
  severity: z.string().default('severity'),
  category: z.string().default('category'),
  title: z.string().default('title'),
  file: z.string().default('file'),
  line: z.string().default('line'),
});

export interface Reading {
  /** The folder that was scanned. */
  folder: string;
  /** Of every finding, whatever the report says. */
  category?: Category;
}

const Properties = z.object({ 'security-severity': z.coerce.string().optional(), tags: z.array(z.string()).nullish() });
const SarifRule = z.object({
  id: z.string(),
  shortDescription: z.object({ text: z.string() }).nullish(),
  defaultConfiguration: z.object({ level: z.string().optional() }).nullish(),
  properties: Properties.nullish(),
});
const Rules = z.object({ rules: z.array(SarifRule).nullish() });
const Location = z.object({
  artifactLocation: z.object({ uri: z.string().optional() }).optional(),
  region: z.object({ startLine: z.number().optional() }).nullish(),
});
const SarifResult = z.object({
  ruleId: z.string().optional(),
  ruleIndex: z.number().optional(),
  kind: z.string().optional(),
  level: z.string().optional(),
  properties: Properties.nullish(),
  locations: z.array(z.object({ physicalLocation: Location.optional() })).nullish(),
});
const SarifRun = z.object({
  tool: z.object({ driver: Rules, extensions: z.array(Rules).nullish() }),
  invocations: z.array(z.object({ executionSuccessful: z.boolean().optional() })).nullish(),
  results: z.array(SarifResult),
});
const Sarif = z.object({ runs: z.array(SarifRun).min(1) });

export function readSarif(text: string, reading: Reading): Observation[] {
  const runs = Sarif.safeParse(parsed(text)).data?.runs;
  if (!runs) throw new Error('its report is not SARIF with results');
  return runs.flatMap(({ tool, invocations, results }) => {
    if (invocations?.some(({ executionSuccessful }) => executionSuccessful === false))
      throw new Error('its report says that it failed');
    const rules = new Map(
      [tool.driver, ...(tool.extensions ?? [])].flatMap(({ rules }) => rules ?? []).map((rule) => [rule.id, rule]),
    );
    return results
      .filter(({ kind }) => !/^(pass|notApplicable|informational)$/.test(kind ?? ''))
      .map(({ ruleId, ruleIndex, level, properties, locations }) => {
        const rule = rules.get(ruleId ?? '') ?? tool.driver.rules?.[ruleIndex ?? -1];
        const place = locations?.[0]?.physicalLocation;
        const score = properties?.['security-severity'] ?? rule?.properties?.['security-severity'];
        return observation(reading, {
          rule: ruleId ?? rule?.id,
          severity: score || (level ?? rule?.defaultConfiguration?.level),
          category: rule?.properties?.tags?.join(' '),
          title: rule?.shortDescription?.text,
          file: decoded(place?.artifactLocation?.uri?.replace(/^file:\/\//, '')),
          line: place?.region?.startLine,
        });
      });
  });
}

export function readJson(text: string, { list, ...fields }: z.infer<typeof Fields>, reading: Reading): Observation[] {
  const report = parsed(text);
  const items = Array.isArray(report) ? report : valueAt(report, list);
  if (!Array.isArray(items)) throw new Error(`its report has no list at "${list}"`);
  return items.map((item) => {
    const said = Object.fromEntries(Object.entries(fields).map(([name, path]) => [name, valueAt(item, path)]));
    if (said.rule == null) throw new Error(`a finding of its report has no "${fields.rule}"`);
    return observation(reading, said);
  });
}

function observation({ folder, category: fixed }: Reading, said: Record<string, unknown>): Observation {
  const textOf = (value: unknown): string => (typeof value === 'string' || typeof value === 'number' ? `${value}` : '');
  const rule = textOf(said.rule) || 'unnamed';
  const category = fixed ?? categoryOf(`${textOf(said.category)} ${rule}`);
  const [file, line] = [textOf(said.file), Number(said.line)];
  return {
    rule,
    severity: severityOf(textOf(said.severity)),
    category,
    title: category === 'secret' ? `A secret is committed: ${rule}` : textOf(said.title) || rule,
    file: file ? posix.normalize(file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : file) : null,
    line: Number.isInteger(line) && line > 0 && line < 2 ** 31 ? line : null,
  };
}

function categoryOf(words: string): Category {
  if (/secret|leak(ed|s)\b|credential|password|(api|private|access).?(key|token)/i.test(words)) return 'secret';
  if (/misconfig|\biac\b/i.test(words)) return 'misconfiguration';
  return /dependenc|open.?source|\bsca\b|\b(CVE|GHSA)-/i.test(words) ? 'dependency' : 'risky_code';
}

/** A word, a CVSS score, or a score out of 100. */
function severityOf(said: string): Severity {
  if (/^\d+(\.\d+)?$/.test(said)) {
    const score = Number(said) > 10 ? Number(said) / 10 : Number(said);
    return score >= 9 ? 'critical' : score >= 7 ? 'high' : score >= 4 ? 'medium' : 'low';
  }
  if (/critical|blocker/i.test(said)) return 'critical';
  if (/high|error/i.test(said)) return 'high';
  return /low|note|info|none|minor/i.test(said) ? 'low' : 'medium';
}

function valueAt(value: unknown, path: string): unknown {
  return path.split('.').reduce((inner, key) => (inner as Record<string, unknown> | null | undefined)?.[key], value);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(text.trim() ? 'its report is not JSON' : 'it gave no report');
  }
}

function decoded(uri: string | undefined): string | undefined {
  try {
    return uri && decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
