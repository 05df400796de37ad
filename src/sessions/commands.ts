import type { OpenQuestion } from '../domain/intake/answers.js';

/** What can be said to any question in place of an answer. The first of each is offered as a quick reply. */
const COMMANDS = {
  skip: ['skip'],
  defaults: ['use defaults', 'use the defaults', 'accept defaults'],
  cancel: ['cancel', 'cancel that', 'never mind', 'nevermind'],
} as const;
type Command = keyof typeof COMMANDS;

/** An option of the question is an answer, whatever it is called. With a slash before it, it is the command. */
export function commandIn(text: string, { options = [] }: Pick<OpenQuestion, 'options'> = {}): Command | undefined {
  const typed = text.trim().toLowerCase();
  if (options.some(({ value, label }) => typeof value === 'string' && [value, label].some(is(typed)))) return undefined;
  const phrase = typed.replace(/^\/|[.!]$/g, '');
  return (Object.keys(COMMANDS) as Command[]).find((command) => COMMANDS[command].some(is(phrase)));
}

export const CANCEL = COMMANDS.cancel[0];

export function commandsFor({ required, default: offered }: OpenQuestion): string[] {
  return [...(required ? [] : [COMMANDS.skip[0]]), ...(offered === null ? [] : [COMMANDS.defaults[0]]), CANCEL];
}

function is(typed: string): (name: string) => boolean {
  return (name) => name.toLowerCase() === typed;
}
