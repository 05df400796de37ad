import { extname } from 'node:path';
import type { lintSource } from '@secretlint/core';

export interface Secret {
  /** secretlint's name for it, such as GITHUB_TOKEN. */
  kind: string;
  line: number;
  /** Each text that must not be shown. None spans lines, so each is found in a diff too. */
  values: string[];
}

type Lint = (content: string, filePath: string) => ReturnType<typeof lintSource>;
let loading: Promise<Lint> | undefined;

async function load(): Promise<Lint> {
  const [{ lintSource }, preset, { secretLintProfiler }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
    import('@secretlint/profiler'),
  ]);
  // It keeps every mark for ever, and searches them all for each new one.
  secretLintProfiler.mark = () => {};
  // Without the rule for comments, a file cannot switch off its own scan.
  const rules = preset.rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule }));
  return (content, filePath) =>
    lintSource({
      // For .p12, secretlint would read a file of that name from the disk.
      source: { content, filePath, ext: extname(filePath).replace('.p12', ''), contentType: 'text' },
      options: { config: { rules }, noPhysicFilePath: true },
    });
}

export async function findSecrets(content: string, fileName = 'text'): Promise<Secret[]> {
  const { messages } = await (await (loading ??= load()))(content, fileName);
  return messages.map(({ messageId, loc, data = {} }) => ({
    kind: messageId,
    line: loc.start.line,
    // Some rules report a range beside the secret. Their data always holds the secret itself.
    values: Object.entries(data).flatMap(([name, value]) =>
      partsOf(name === 'FILE_NAME' ? keyIn(content) : String(value)),
    ),
  }));
}

const keyIn = (json: string): string => /"private_key"\s*:\s*"([^"]*)/.exec(json)?.[1] ?? '';

function partsOf(value: string): string[] {
  const password = /:\/\/[^:/@\s]*:([^@\s]+)@/.exec(value)?.[1] ?? '';
  const lines = value.replace(/-----[A-Z ]+-----/g, '\n').split(/\n|\\n/);
  return [...lines.map((line) => line.trim()), password].filter((part) => part.length >= 6);
}
