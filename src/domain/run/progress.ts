import { z } from 'zod';
import { clipped } from '../wording.js';

const MOST_LINES = 100;
const LONGEST_LINE = 500;

/** What a call has said about itself while it ran. */
export const Progress = z
  .object({
    progress: z.number(),
    total: z.number().nullable(),
    lines: z.array(z.string()).describe(`The last ${MOST_LINES} lines of its messages`),
    line_count: z.int().describe('How many lines it has sent in all'),
  })
  .meta({ id: 'Progress' });
export type Progress = z.infer<typeof Progress>;

export interface ProgressNotice {
  progress: number;
  total?: number;
  message?: string;
}

export const NO_PROGRESS: Progress = { progress: 0, total: null, lines: [], line_count: 0 };

/** The message must be masked already: a secret may span lines, or the place where one is cut. */
export function withNotice(before: Progress, { progress, total, message }: ProgressNotice): Progress {
  const added = message ? message.replace(/\r?\n$/, '').split(/\r\n|[\r\n]/) : [];
  const tail = added.slice(-MOST_LINES).map((line) => clipped(line, LONGEST_LINE));
  return {
    progress,
    total: total ?? null,
    lines: [...before.lines, ...tail].slice(-MOST_LINES),
    line_count: before.line_count + added.length,
  };
}
