import { setTimeout as sleep } from 'node:timers/promises';
import {
  isInputRequiredResult,
  isSpecType,
  type CallToolResult,
  type ElicitResult,
  type InputRequiredResult,
} from '@modelcontextprotocol/client';
import { explain } from './explain.js';
import type { OpenCall } from './input-requests.js';
import { isServersAnswer } from './read-reply.js';

const MOST_ROUNDS = 20;
/** A round that asks for nothing is a server's way of saying "not yet". */
const EMPTY_ROUND_MS = 250;

type Continuation = { inputResponses?: Record<string, ElicitResult>; requestState?: string };

/**
 * From 2026-07-28 on, a tool that needs input answers `input_required`, and is called again with the replies. The tool
 * has then seen the call, so whatever goes wrong later is a lost answer, and never "not sent".
 */
export async function callInRounds(
  send: (continuation: Continuation) => Promise<CallToolResult | InputRequiredResult>,
  call: OpenCall,
): Promise<CallToolResult> {
  let reply = await send({});
  for (let round = 1; isInputRequiredResult(reply); round++) {
    if (round > MOST_ROUNDS) throw new Error(`it still asked for input after ${MOST_ROUNDS} rounds`);
    const { inputRequests = {}, requestState } = reply;
    const replies: [string, ElicitResult][] = [];
    for (const [key, request] of Object.entries(inputRequests)) {
      if (!isSpecType.ElicitRequest(request)) throw new Error(`it asked for ${request.method}, which is not offered`);
      replies.push([key, await call.ask(request.params)]);
    }
    if (replies.length === 0) await sleep(EMPTY_ROUND_MS);
    const inputResponses = replies.length > 0 ? Object.fromEntries(replies) : undefined;
    reply = await send({ inputResponses, requestState }).catch((cause: unknown) => {
      if (isServersAnswer(cause)) throw cause;
      throw new Error(`after asking for input: ${explain(cause)}`);
    });
  }
  return reply;
}
