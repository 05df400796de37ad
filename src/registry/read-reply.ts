import { ProtocolError, SdkError, SdkErrorCode, type CallToolResult } from '@modelcontextprotocol/client';
import { nestsDeeperThan, parseJson, type Json } from '../domain/json.js';
import { LIMITS } from '../domain/limits.js';
import type { Outcome } from '../domain/run/one-step.js';
import type { ToolFile } from '../domain/run/tool-file.js';
import { schemaFaults } from '../domain/tool-schema.js';
import type { Tool } from '../domain/tool.js';
import { explain } from './explain.js';
import { STREAM_ENDED } from './http-transport.js';
import { TurnedAway, wasNeverSent } from './never-sent.js';
import { filesIn } from './read-files.js';
import { tokensIn } from './read-tokens.js';

function unusable(code: string, message: string): Outcome {
  return { kind: 'unusable', error: { code, message: `${message}. The tool did run.` } };
}

/** A server that calls another system can say in `_meta` that its error is not that system's answer. */
function outcomeOfToolError(message: string, files: ToolFile[], meta: CallToolResult['_meta'] = {}): Outcome {
  switch (meta['launchgate/outcome']) {
    case undefined:
      return { kind: 'error', error: { code: 'tool_error', message }, files };
    case 'never_sent':
      return { kind: 'unsent', why: message, retryAfterMs: Number(meta['launchgate/retry_after_ms']) || 0 };
    case 'answer_unusable':
      return unusable('invalid_result', message);
    default:
      return { kind: 'lost', why: message };
  }
}

export function outcomeOfReply(reply: CallToolResult, tool: Tool): Outcome {
  return { ...readReply(reply, tool), tokens: tokensIn(reply._meta) };
}

function readReply(reply: CallToolResult, tool: Tool): Outcome {
  const { content = [], structuredContent, isError } = reply;
  const text = content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
  const sent = structuredContent ?? content;
  if (nestsDeeperThan(sent, LIMITS.jsonDepth))
    return unusable('invalid_result', `the result nests deeper than ${LIMITS.jsonDepth} levels`);
  const written = JSON.stringify(sent);
  const files = filesIn(content);
  const besides = sent === content ? 0 : files.reduce((bytes, file) => bytes + file.content.length, 0);
  const fits = Buffer.byteLength(written) + besides <= LIMITS.resultBytes && files.length <= LIMITS.resultFiles;
  if (isError) return outcomeOfToolError(text || written, fits ? files : [], reply._meta);
  if (!fits)
    return unusable('result_too_large', `the result is larger than 8 MiB, or has over ${LIMITS.resultFiles} files`);

  const blocks = content.filter(({ type }) => type !== 'text');
  const loose = { text, json: parseJson(text), content: blocks.length > 0 ? blocks : undefined };
  // Through JSON, so that what is hashed is what is stored.
  const payload = JSON.parse(structuredContent === undefined ? JSON.stringify(loose) : written) as Json;
  if (!tool.output_schema) return { kind: 'result', payload, files };
  const faults =
    structuredContent === undefined ? ['it has no structured content'] : schemaFaults(tool.output_schema, payload);
  if (faults.length === 0) return { kind: 'result', payload, files };
  return unusable('invalid_result', `the result does not fit the tool's output schema: ${faults.join('; ')}`);
}

/**
 * Whether the server itself said that the call failed. A bridge to another server passes on the SDK's "timed out" and
 * "connection closed" as errors of its own, and the tool behind it may have run.
 */
export function isServersAnswer(error: unknown): error is ProtocolError {
  if (!(error instanceof ProtocolError) || error.data === STREAM_ENDED) return false;
  const code: number = error.code;
  return code !== -32001 && !(code === -32000 && /connection closed/i.test(error.message));
}

/** Whatever is not known to be an answer, or known never to have been sent, is a lost answer. */
export function outcomeOfError(error: unknown): Outcome {
  if (isServersAnswer(error)) return { kind: 'error', error: { code: 'tool_error', message: error.message } };
  if (
    error instanceof SdkError &&
    [SdkErrorCode.InvalidResult, SdkErrorCode.UnsupportedResultType].includes(error.code)
  ) {
    return unusable('invalid_result', 'the reply is not a tool result');
  }
  if (error instanceof TurnedAway) return { kind: 'unsent', why: error.message, retryAfterMs: error.retryAfterMs };
  return { kind: wasNeverSent(error) ? 'unsent' : 'lost', why: explain(error) };
}
