import * as clack from '@clack/prompts';
import type { Question } from '../../client/index.js';
import { Interrupted } from './exit-codes.js';
import { block, oneLine } from './text.js';

async function given<Value>(prompt: Promise<Value>): Promise<Exclude<Value, symbol>> {
  const value = await prompt;
  if (clack.isCancel(value)) throw new Interrupted('Stopped. What you had answered is kept: see `launchgate list`.');
  return value as Exclude<Value, symbol>;
}

export const complain = (message: string): void => clack.log.error(block(message, ''));

export const askText = (message: string, initialValue?: string): Promise<string> =>
  given(clack.text({ message, initialValue, defaultValue: '' }));

export const askSecret = async (message: string): Promise<string> => (await given(clack.password({ message }))) ?? '';

/** The first is offered, so it must be the one that does no harm. */
export function choose<Choice extends string>(
  message: string,
  labels: Partial<Record<Choice, string | false>>,
): Promise<Choice> {
  const options = Object.entries(labels).flatMap(([value, label]) => (label ? [{ value, label: oneLine(label) }] : []));
  return given(clack.select({ message, options })) as Promise<Choice>;
}

/** The answer as it was typed: the service reads and checks it. Null skips an optional question. */
export async function ask(question: Question, offered: unknown = question.default): Promise<unknown> {
  const { type, required, help, options = [] } = question;
  const hint = [help, type === 'list' && 'separated by commas', !required && 'optional'].filter(Boolean).join('; ');
  const message = oneLine(hint ? `${question.prompt} (${hint})` : question.prompt);
  const choices = options.map(({ label }, value) => ({ value, label: oneLine(label) }));
  const offeredAt = options.flatMap(({ value }, at) => ([offered].flat().includes(value) ? [at] : []));

  if (type === 'boolean') return given(clack.confirm({ message, initialValue: offered === true }));
  if (type === 'select' && options.length > 0) {
    const all = required ? choices : [...choices, { value: -1, label: 'None' }];
    const at = await given(clack.select({ message, options: all, initialValue: offeredAt[0], maxItems: 12 }));
    return options[at]?.value ?? null;
  }
  if (type === 'multi_select' && options.length > 0) {
    const chosen = await given(
      clack.multiselect({ message, options: choices, initialValues: offeredAt, required: false }),
    );
    return chosen.map((at) => options[at]?.value);
  }
  const shown = offered === null || type === 'secret' ? '' : [offered].flat().map(oneLine).join(', ');
  const typed = await given(
    type === 'secret'
      ? clack.password({ message })
      : (type === 'long_text' ? clack.multiline : clack.text)({ message, placeholder: shown, defaultValue: '' }),
  );
  // The offered value itself, because its text may not read back the same.
  if (!typed?.trim()) return type === 'secret' ? null : offered;
  return typed;
}
