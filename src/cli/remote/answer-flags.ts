import type { Command } from 'commander';
import { isObject, type Json } from '../../domain/json.js';
import { collected } from './remote-command.js';

export interface AnswerFlags {
  answers?: string;
  answer?: string[];
  acceptDefaults?: boolean;
}

export function withAnswerOptions(command: Command): Command {
  return command
    .option('--answers <file>', 'a YAML or JSON file of answers by question id; - reads standard input')
    .option('-a, --answer <id=value>', 'one answer; give it for each', collected)
    .option('--accept-defaults', 'take the default of each open question');
}

/** The part of a request that the flags give. */
export async function answersOf({
  answers: file,
  answer: pairs = [],
  acceptDefaults,
}: AnswerFlags): Promise<{ answers?: Record<string, unknown>; accept_defaults?: boolean }> {
  const inFile = file === undefined ? {} : ((await readDocument(file, { asText: true })) ?? {});
  if (!isObject(inFile)) throw new Error(`${file}: write one answer a line, as "question_id: value".`);
  const named = pairs.map((pair): [string, string] => {
    const at = pair.indexOf('=');
    if (at < 1) throw new Error('Write --answer as question_id=value.');
    return [pair.slice(0, at).trim(), pair.slice(at + 1)];
  });
  const answers = { ...inFile, ...Object.fromEntries(named) };
  return { ...(Object.keys(answers).length > 0 && { answers }), accept_defaults: acceptDefaults };
}

/** With `asText`, `007` and `1.10` stay as they are typed: a question's type says how to read them. */
export async function readDocument(file: string, { asText = false } = {}): Promise<Json | undefined> {
  const [{ readYaml }, { formatFault }, { buffer }] = await Promise.all([
    import('../../platform/read-yaml.js'),
    import('../../domain/yaml-file.js'),
    import('node:stream/consumers'),
  ]);
  const source = file === '-' ? readYaml('standard input', await buffer(process.stdin)) : readYaml(file);
  if (source.faults.length > 0) throw new Error(source.faults.map(formatFault).join('\n'));
  return source.withTextsAt(() => asText);
}
