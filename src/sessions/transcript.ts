import { asMarkdownText } from '../domain/markdown.js';
import { visible } from '../domain/wording.js';
import type { MessageView, SessionSummary } from './session.schema.js';

export function transcriptHead({ session_id, title, created_at }: SessionSummary): string {
  return `# ${inline(title ?? 'Untitled')}\n\nSession ${session_id}, begun ${created_at}.\n`;
}

export function transcriptEntry(owner: string, message: MessageView): string {
  const { seq, text, reply, plan_id, status, tool_calls, created_at } = message;
  const blocks = [
    `## ${seq}. ${inline(owner)}, ${created_at}`,
    fenced(text),
    `Launchgate, plan ${plan_id} (${inline(status)}):`,
    fenced(reply),
    tool_calls.map(({ tool, status }) => `- ${inline(tool)}: ${status}`).join('\n'),
  ];
  return `\n${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** A bare address would be made a link of, too. */
function inline(text: string): string {
  return asMarkdownText(visible(text)).replace(/:(?=\/\/)|(?<=www)\.|@/gi, '\\$&');
}

/** A reply may repeat what a user or a tool said, so it is text as well. No line of it can end the fence. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  const lines = text.split(/\r\n?|\n/).map((line) => line.split('\t').map(visible).join('\t'));
  return [`${fence}text`, ...lines, fence].join('\n');
}
