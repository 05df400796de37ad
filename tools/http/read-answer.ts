import { z } from 'zod';
import { AnswerLost } from '../call-failures.js';
import type { Answer } from '../send-request.js';
import type { Declaration } from './settings.js';

const SHOWN_CHARACTERS = 100_000;
const TEXT_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;

export const HttpResult = z.object({
  status: z.int(),
  body: z.unknown().describe('Parsed if it is JSON, else text; null if there is none'),
  headers: z.record(z.string(), z.string()).describe("Those that the tool's answer_headers names"),
});

/** A 2xx or an expected status is a result. Any other is the API's word that the call failed. */
export function readAnswer(tool: Declaration, { status, headers, body }: Answer): z.infer<typeof HttpResult> {
  const text = decode(body, headers['content-type']);
  if (status >= 300 && !tool.expect.includes(status)) {
    const what = `${tool.method} ${tool.path} answered HTTP ${status}`;
    // The core masks an error before it shortens it, so this cut lies far beyond what is shown.
    if (status >= 400) throw new Error(`${what}${text && `: ${text.slice(0, SHOWN_CHARACTERS).trim()}`}`);
    const redirect = `${what}, a redirect that is not followed. Correct base_url or path, or list it under "expect"`;
    // After a write, these may mean "done; see there" as well as "sign in first".
    throw tool.effect !== 'read' && [302, 303].includes(status) ? new AnswerLost(redirect) : new Error(redirect);
  }
  const kept = Object.entries(headers).filter(([name]) => tool.answer_headers.includes(name));
  return { status, body: text === '' ? null : parse(text, headers['content-type']), headers: Object.fromEntries(kept) };
}

function decode(body: Buffer, contentType = ''): string {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(contentType)?.[1]).decode(body);
  } catch {
    return new TextDecoder().decode(body);
  }
}

/** The call has succeeded by now, so a body that is not the JSON it claims to be is kept as text. */
function parse(text: string, contentType = ''): unknown {
  try {
    return /[/+]json\b/i.test(contentType) ? parseExactly(text) : text;
  } catch {
    return text;
  }
}

/** A 64-bit id would be rounded to another thing's id, so it becomes text. */
function parseExactly(json: string): unknown {
  const rounded: unknown = JSON.parse(json);
  if (!/\d{16}/.test(json)) return rounded;
  const isTooLarge = (token: string): boolean => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  return JSON.parse(json.replace(TEXT_OR_NUMBER, (token) => (isTooLarge(token) ? `"${token}"` : token)));
}
